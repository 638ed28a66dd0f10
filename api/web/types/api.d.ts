// The page's names for the API's types, in any game. The types themselves are generated, in openapi.d.ts.

type Schemas = import("./openapi.d.ts").components["schemas"];

/** A union as one object, in which a field that only some members have is optional. */
type Flattened<Union> = Pick<Union, keyof Union> & { [Field in FieldOf<Union>]?: ValueOf<Union, Field> };
type FieldOf<Union> = Union extends unknown ? keyof Union : never;
type ValueOf<Union, Field> = Union extends unknown ? Union[Field & keyof Union] : never;

type Side = Schemas["Side"];
type Pair<T> = Record<Side, T>;
type Page<T> = { items: T[]; next: string | number | null };
type LineUp = Schemas["SelectLineUp"]["lineup"];
type Card = Schemas["Card"];
type Status = Schemas["Status"];
type Seat = Schemas["Seat"];
type Result = Schemas["Result"];
type Summary = Schemas["MatchSummary"];
type View<State = unknown> = Omit<Schemas["MatchView"], "state" | "decision"> & {
  state: State;
  decision: Decision | null;
};
/** What a view and a list both say. */
type Match = Pick<Summary, keyof Summary & keyof View>;
type Created = Schemas["Created"];
/** An action is drawn by the kind of its decision, and not by its own `type`. */
type Command = Flattened<Schemas["Command"]>;
type Decision = Omit<Schemas["Decision"], "actions"> & { actions: Command[] };
type ShootOut = Schemas["ShootOut"];
type CommandAccepted = Schemas["CommandAccepted"];
type MatchEvent = Schemas["Event"];
type Envelope = Schemas["Envelope"];
type Line = Schemas["Line"];

type GameOption = Schemas["OptionInfo"];
type ListedPack = Schemas["PackInfo"];
type RuleSet = Schemas["RuleSetInfo"];

type Manager = Schemas["Manager"];
type TokenInfo = Schemas["TokenInfo"];
type Profile = Schemas["Profile"];
type RatingChange = Schemas["RatingChange"];
type Standing = Schemas["Standing"];

/** As this browser keeps it, with the token of this device. */
interface Account extends Manager {
  token: string;
  /** Whether its owner is known to hold a key that is not in this browser. */
  recoverable?: boolean;
}

type Verification = Schemas["Verification"];
type CompetitionVerification = Schemas["CompetitionVerification"];
type ChancesAt = Schemas["ChancesAt"];
type Review = Schemas["Review"];
type Mistake = Schemas["Mistake"];
type Incident = Schemas["Incident"];
type SideStatistics = Schemas["SideStatistics"];
type Statistics = Schemas["Statistics"];
type Totals = SideStatistics["totals"];
