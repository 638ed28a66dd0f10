// The page's types for competitions.

type Format = Schemas["CompetitionFormat"];
type CompetitionCommand = Schemas["CompetitionCommand"];
type Absentee = Schemas["Absentee"];
type Entrant = Schemas["EntrantView"];
type Qualifier = Schemas["Qualifier"];
type Fixture = Schemas["FixtureView"];
type CompetitionSummary = Schemas["CompetitionSummary"];
type Competition = Schemas["CompetitionView"];
type TableRow = Schemas["TableRow"];
type BracketRound = Schemas["BracketRound"];
type PlayerRecord = Schemas["PlayerRecord"];
type Club = Schemas["Club"];
/** What a view and a list both say. */
type CompetitionFacts = Pick<Competition, keyof Competition & keyof CompetitionSummary>;

/** A match's competition and its fixture, which may since have been given another match. */
interface Occasion {
  competition: Competition;
  fixture?: Fixture;
  /** The sheet and the plan that the viewer last handed in, fitted to this match. */
  kept: Command[];
}

/** A game in which to found one, with a pack and that pack's clubs. */
interface Offer {
  rules: RuleSet;
  pack: ListedPack;
  clubs: Club[];
}

type CompetitionFeed = import("../static/scripts/competitions/feed.js").CompetitionFeed;
