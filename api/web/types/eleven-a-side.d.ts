type Lane = "left" | "centre" | "right";

interface Footballer {
  id: string;
  name: string;
  position: "keeper" | "defender" | "midfielder" | "forward";
  lane: Lane;
  on_target: number;
  in_goal: number;
  defence: number;
  work_rate: number;
  gk?: number;
}

interface Marking {
  marker: string;
  opponent: string;
}

interface Team {
  name: string;
  formation: string;
  ratings: { power: number; keeper: number };
  lineup: (Footballer | null)[];
  bench: Footballer[];
  gone: Footballer[];
  came_on: string[];
  marking: Marking[];
  tiredness: Record<string, number>;
  departures: { player: string; cause: string; moment: string; replaced_by: string | null }[];
}

interface Ball {
  side: Side;
  zone: number;
  lane: Lane;
  player: string | null;
}

type Order =
  | { type: "substitute"; player_off: string; player_on: string; inspiration?: string }
  | { type: "change_formation"; formation: string }
  | { type: "set_marking"; marking: Marking[] };

interface Condition {
  minute?: number | null;
  score?: string | null;
  booked?: string | null;
}

interface PlannedOrder {
  when: Condition;
  do: Order;
}

interface ElevenASideState {
  period: string;
  shoot_out: ShootOut | null;
  clock: { half: number; seconds: number; added_minutes: number | null };
  ball: Ball | null;
  trail: Ball[];
  teams: Pair<Team>;
  conduct: { booked: string[]; sent_off: string[] };
  substitutes_allowed: number;
  orders: Pair<Order[] | null>;
  plans: Pair<PlannedOrder[] | null>;
}

interface Station {
  name: string;
  position: Footballer["position"];
  lane: Lane;
}

interface ChartPack {
  teams: { id: string; name: string; style: string; formation: string; power: number }[];
  formations: Record<string, { slots: Station[] }>;
  numbers: { markers: number };
}

interface ShotTaken {
  type: "ShotTaken";
  side: Side;
  player: string;
  zone: number;
  chance: number;
  result: string;
  seconds: number;
}

type ElevenASideEvent =
  | ShotTaken
  | { type: "BallReceived"; side: Side; lane: Lane }
  | { type: "CornerAwarded" }
  | { type: "ChartRead"; side: Side; outcome: { to?: number }; chance?: number; seconds: number };

type ElevenASideTable = Table<ElevenASideState, ChartPack>;
