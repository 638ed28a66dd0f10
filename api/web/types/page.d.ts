// What the page's own parts pass to each other.

type Child =
  import("../static/scripts/ui/dom.js").Sketch | string | number | null | undefined | false | Child[];

/** Where a screen draws, and the signal that it has been left. */
interface Stage {
  root: HTMLElement;
  signal: AbortSignal;
  rulesets: RuleSet[];
}

/** A match at the moment on show, and what the viewer can do about it. */
interface Table<State = unknown, Pack = unknown> {
  view: View<State>;
  /** The match as it stands now, which is ahead of `view` while play unfolds. */
  latest: View<State>;
  rules: RuleSet;
  pack: Pack;
  names: Pair<string>;
  /** Everything up to the moment on show. */
  events: MatchEvent[];
  /** Null unless it is on show and can still be answered. */
  decision: Decision | null;
  /** The answer that the viewer is putting together, if he has changed the suggested one. */
  pencilled: Command | null;
  pencil(command: Command): void;
  send(command: Command): void;
}

/** What the match screen needs of a game. */
interface Game<State = any, Pack = any> {
  board(table: Table<State, Pack>): Child;
  squads(table: Table<State, Pack>): Child;
  /** A few words for the scoreboard, such as the half or the time. */
  period(state: State): string;
  teamName?(state: State, side: Side): string;
}

/** A point on a pitch, in percent of its length and width. The home side plays from left to right. */
interface Spot {
  x: number;
  y: number;
}
