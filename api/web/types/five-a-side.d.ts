interface PlayerCard {
  id: string;
  name: string;
  keeper: boolean;
  salary: number;
  skill: number;
  tackling: number;
  shooting: number;
  saving: number;
  tactics: string[];
}

interface Tactic {
  id: string;
  name: string;
  description: string;
  attacks: number[];
  boosts: number[];
  attack_against: string;
  boost_against: string;
}

interface Deck {
  players: PlayerCard[];
  tactics: Tactic[];
  boosts: { id: string; name: string; kind: string }[];
}

interface Squad {
  squad: PlayerCard[];
  tactic: string | null;
  lineup: LineUp | null;
  attacks_left: number;
  boosts_held: number;
  hand: string[] | null;
  active_boost: string | null;
  set_aside: string | null;
}

interface Effort {
  player: string;
  rating: number;
  boost: number;
  die: number | null;
}

interface HeadToHead {
  contest: "duel" | "shot";
  attack: Effort;
  defence: Effort;
  verdict?: "won" | "lost" | "foul" | null;
  rerolled?: Side | null;
}

interface FiveASideState {
  stage: "draft" | "tactics" | "lineups" | "attacks" | "shoot_out" | "full_time";
  shoot_out: ShootOut | null;
  half: number;
  pool: PlayerCard[];
  teams: Pair<Squad>;
  booked: string[];
  sent_off: string[];
  attack: { side: Side; head_to_head: HeadToHead | null } | null;
}

interface PlayersSelected {
  type: "PlayersSelected";
  white_rolls: number[];
  red_rolls: number[];
  attacker: string;
  attacker_position: string;
  defender: string | null;
  defender_position: string;
}

type AttackStep =
  | PlayersSelected
  | ({ type: "HeadToHeadStarted" } & HeadToHead)
  | ({ type: "HeadToHeadRolled"; side: Side; chance: number } & HeadToHead)
  | { type: "UnopposedRunRolled"; player: string; roll: number; through: boolean }
  | { type: "FreeKickRolled"; roll: number; direct: boolean }
  | { type: "BoostUsed"; side: Side; boost: string };

type FiveASideEvent = AttackStep | { type: "AttackStarted"; side: Side } | { type: "AttackEnded" };

type FiveASideTable = Table<FiveASideState, Deck>;
