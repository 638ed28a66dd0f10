type PlayerCard = Schemas["Player"];
type Tactic = Schemas["Tactic"];
type Deck = Schemas["Deck"];
type Squad = Schemas["SquadView"];
type Effort = Schemas["Effort"];
type PlayersSelected = Schemas["PlayersSelected"];
type FiveASideState = Schemas["FiveASideView"];
type HeadToHead = Flattened<Schemas["HeadToHeadView" | "HeadToHeadStarted" | "HeadToHeadRolled"]>;
type AttackStep = Schemas[
  | "PlayersSelected"
  | "HeadToHeadStarted"
  | "HeadToHeadRolled"
  | "UnopposedRunRolled"
  | "FreeKickRolled"
  | "BoostUsed"];

type FiveASideTable = Table<FiveASideState, Deck>;
