type Lane = "left" | "centre" | "right";

interface Footballer {
  id: string;
  name: string;
  position: "keeper" | "defender" | "midfielder" | "forward";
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
}

interface Ball {
  side: Side;
  zone: number;
  lane: Lane;
  player: string | null;
}

type Order =
  | { type: "substitute"; player_off: string; player_on: string }
  | { type: "change_formation"; formation: string }
  | { type: "set_marking"; marking: Marking[] };

interface ElevenASideState {
  period: "team_sheets" | "first_half" | "half_time" | "second_half" | "full_time";
  clock: { half: number; seconds: number; added_minutes: number | null };
  ball: Ball | null;
  trail: Ball[];
  teams: Pair<Team>;
  conduct: { booked: string[]; sent_off: string[] };
  substitutes_allowed: number;
  orders: Pair<Order[] | null>;
}

interface Station {
  name: string;
  position: Footballer["position"];
  lane: Lane;
}

interface ChartPack {
  teams: { id: string; name: string; style: string }[];
  formations: Record<string, { slots: Station[] }>;
  numbers: { markers: number };
}

type ElevenASideTable = Table<ElevenASideState, ChartPack>;
