// What the page reads of competitions.

type Format = "league" | "cup" | "groups";

interface Ban {
  player: string;
  name: string;
}

interface Entrant {
  id: string;
  name: string;
  manager: string | null;
  handle?: string;
  ai: string | null;
  team: string | null;
  status: "invited" | "entered" | "withdrawn" | "struck_out";
  bans: Ban[];
}

interface Qualifier {
  winner_of?: string;
  group?: string;
  place?: number;
}

/** Its sides and its winner are entrants' ids. */
interface Fixture extends Pair<string | null> {
  id: string;
  round: number;
  group: string | null;
  qualifiers: Pair<Qualifier | null> | null;
  status: "scheduled" | "playing" | "settled";
  match: string | null;
  deadline: string | null;
  suspended: Pair<Ban[]>;
  score: Pair<number> | null;
  shoot_out: Pair<number> | null;
  winner: string | null;
  settled_by: "play" | "default" | "double_default" | "award" | "striking_out" | null;
  reason: string | null;
  live_score: Pair<number> | null;
}

/** What a view and a list both say. */
interface CompetitionFacts {
  id: string;
  name: string;
  ruleset: string;
  format: Format;
  status: "open" | "running" | "finished" | "cancelled";
  visibility: "public" | "unlisted";
  seeded: boolean;
  places_left: number;
  round: number;
  rounds: number;
}

interface CompetitionSummary extends CompetitionFacts {
  entered: number;
  winner_name: string | null;
  your_status: Entrant["status"] | null;
}

interface Competition extends CompetitionFacts {
  version: number;
  pack: string;
  legs: number;
  tiebreaks: string[];
  options: Record<string, GameOption["default"]>;
  clock: Match["clock"];
  round_seconds: number | null;
  organiser: Manager;
  entrants: Entrant[];
  winner: string | null;
  you: string | null;
  next_fixture: Fixture | null;
}

/** A match's competition, and its fixture unless that has been given another match. */
interface Occasion {
  competition: Competition;
  fixture?: Fixture;
}

interface TableRow {
  entrant: string;
  group: string | null;
  position: number;
  played: number;
  won: number;
  drawn: number;
  lost: number;
  goals_for: number;
  goals_against: number;
  goal_difference: number;
  points: number;
  form: string;
  separated_by: string | null;
  withdrawn: boolean;
}

interface BracketRound {
  round: number;
  name: string;
  ties: Fixture[];
}

interface PlayerRecord {
  entrant: string;
  player: string;
  name: string;
  goals: number;
  yellow_cards: number;
  sent_off: number;
}

type Club = ChartPack["teams"][number];

/** A game in which to found one, with a pack and that pack's clubs. */
interface Offer {
  rules: RuleSet;
  pack: ListedPack;
  clubs: Club[];
}

type CompetitionFeed = import("../static/scripts/competitions/feed.js").CompetitionFeed;
