type Lane = Schemas["Lane"];
type Footballer = Schemas["Footballer"];
type Marking = Schemas["Marking"];
type Team = Schemas["Team"];
type Ball = Schemas["Ball"];
type Order = Schemas["Order"];
type Condition = Schemas["Condition"];
type PlannedOrder = Schemas["PlannedOrder"];
type Station = Schemas["Station"];
type ShotTaken = Schemas["ShotTaken"];
type ChartPack = Schemas["ElevenASidePack"];
type ElevenASideState = Schemas["ElevenASideView"];

type ElevenASideTable = Table<ElevenASideState, ChartPack>;
