// What the page reads of the public API, in any game.

type Side = "home" | "away";
type Pair<T> = Record<Side, T>;
type LineUp = Record<string, string | null>;
type Card = "yellow" | "second_yellow" | "red";
type Status = "waiting" | "playing" | "finished";

interface Page<T> {
  items: T[];
  next: string | number | null;
}

interface Seat {
  kind: "person" | "ai" | "open" | "invite";
  name: string | null;
  ai: string | null;
  manager: string | null;
  handle?: string;
  team: string | null;
}

interface Result {
  winner: Side | null;
  reason: "full_time" | "resignation" | "forfeit" | "abandoned";
  shoot_out: Pair<number> | null;
}

/** What a view and a list both say. */
interface Match {
  id: string;
  ruleset: string;
  status: Status;
  seats: Pair<Seat>;
  score: Pair<number>;
  result: Result | null;
  visibility: "public" | "unlisted";
  clock: { seconds: number; on_timeout: string; hand_over_after?: number } | null;
  waiting_for: Side[];
  rated: boolean;
  unrated_because: string | null;
  parent: string | null;
  imported: boolean;
}

interface Summary extends Match {
  created: string;
}

interface Command {
  type: string;
  hint?: { label: string; odds?: Record<string, number>; note?: string; risk?: number; futile?: boolean };
  decision?: number;
  player?: string;
  tactic?: string;
  boost?: string;
  formation?: string;
  lineup?: LineUp;
  players?: string[];
  [field: string]: unknown;
}

interface Decision {
  id: number;
  kind: string;
  deadline: string | null;
  actions: Command[];
  cause?: string;
}

interface View<State = unknown> extends Match {
  pack: string;
  options: { tiebreak?: string };
  version: number;
  you: Side | null;
  delegations: Pair<{ ai: string; kinds: string[]; pause?: string } | null>;
  starts_by: string | null;
  competition: string | null;
  ends_by: string | null;
  rematch: string | null;
  decision: Decision | null;
  state: State;
  audit: { commitment: string; receipt: string; seed: string | null };
}

interface Created {
  match: View;
  tokens: Partial<Pair<string>>;
  invites: Partial<Pair<string>>;
  creator_token: string | null;
}

interface ShootOut {
  first: Side;
  kickers: Pair<{ player: string; chance: number }[]>;
  kicks: { side: Side; player: string; result: "scored" | "saved" | "missed" }[];
  score: Pair<number>;
  winner: Side | null;
}

interface CommandAccepted {
  type: "CommandAccepted";
  side: Side;
  by: "person" | "ai" | "clock";
  decision: number | null;
  command: Command | null;
}

/** Only the events that the page draws. It learns of the others through the commentary. */
type MatchEvent =
  | { type: "GoalScored"; side: Side; player: string; own_goal: boolean }
  | { type: "CardShown"; side: Side; player: string; card: Card }
  | { type: "FoulCommitted"; side: Side; player: string }
  | { type: "HalfStarted" | "HalfEnded"; half: number }
  | CommandAccepted
  | FiveASideEvent
  | ElevenASideEvent;

interface Envelope {
  seq: number;
  event: MatchEvent;
}

interface Line {
  seq: number;
  type: string;
  moment: string | null;
  text: string;
  dice: string | null;
}

interface GameOption {
  id: string;
  description: string;
  default: boolean | number | string;
  minimum: number | null;
  maximum: number | null;
  choices: string[] | null;
  between_people: boolean | number | string | null;
}

interface ListedPack {
  id: string;
  name: string;
  description: string;
  teams: string[];
}

interface RuleSet {
  id: string;
  name: string;
  description: string;
  options: GameOption[];
  ai_managers: { id: string; name: string; description: string }[];
  stand_in: string;
  packs: ListedPack[];
  decision_kinds: string[];
}

interface Manager {
  id: string;
  name: string;
  handle: string;
}

/** As this browser keeps it, with the token of this device. */
interface Account extends Manager {
  token: string;
  /** Whether its owner is known to hold a key that is not in this browser. */
  recoverable?: boolean;
}

interface TokenInfo {
  id: string;
  label: string;
  scope: "play" | "read";
  created: string | null;
  current: boolean;
}

interface Profile extends Manager {
  banned: boolean;
  standings: Standing[];
}

interface RatingChange {
  match: string;
  ruleset: string;
  time: string;
  elo: number;
  change: number;
  annulled: boolean;
}

interface Standing {
  ruleset: string;
  name: string;
  manager: string | null;
  ai: string | null;
  handle?: string;
  rank: number;
  elo: number;
  played: number;
  won: number;
  drawn: number;
  lost: number;
}

interface Verification {
  events: number;
  first_mismatch: { seq: number | null; detail: string } | null;
  findings: { origin: "signed" | "unchecked" | "unsigned" } | null;
}

type Totals = Record<string, number>;

interface Incident {
  moment: string | null;
  kind: "goal" | "own_goal" | Card;
  side: Side;
  name: string;
}

interface SideStatistics {
  totals: Totals;
  players: { name: string; totals: Totals }[];
  own_goals: number;
}

interface Statistics extends Pair<SideStatistics> {
  measures: string[];
  incidents: Incident[];
}
