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
  lines: Line[];
  /** A player stays in his seat until he has seen the end, even if the server is there already. */
  seated: boolean;
  /** `latest` as it is by now, for something that has waited on a dialog. */
  present(): View<State>;
  /** Whether the viewer is busy at the bench, so that play should wait for him at a pause. */
  held: boolean;
  hold(held: boolean): void;
  /** Null unless it is on show and can still be answered. */
  decision: Decision | null;
  /** The answer that the viewer is putting together, if he has changed the suggested one. */
  pencilled: Command | null;
  pencil(command: Command): void;
  /** Sends them in order, and stops at one that is refused. */
  send(command: Command, ...following: Command[]): void;
  /** As `send`, for a dialog that shows a refusal itself. */
  submit(command: Command): Promise<void>;
  occasion: Occasion | null;
}

/** What a browser keeps of its place in a match. The numbers are events'. */
interface Bookmark {
  id: string;
  at: number;
  furthest: number;
  playing: boolean;
  seated: boolean;
  held: boolean;
  /** When it was last on screen. */
  shown: number;
  /** How the viewer's own match stood when he last heard. It is null if there can be no news of it for him. */
  known: Status | null;
  speed: number | null;
  /** The score at the furthest moment shown, until the end has been seen. */
  seen: Pair<number> | null;
  /** The first and last line that the clock left no time for, since the last decision. */
  hurried: [number, number] | null;
  /** Goals and cards that were skipped, and that the viewer has yet to acknowledge. */
  missed: number[];
  /** Timeouts up to here have been acknowledged. */
  dismissed: number;
  pencilled: Command | null;
}

/** Something that has happened away from the screen, and that the viewer should not miss. */
interface News {
  match: string;
  /** For the tab's title. */
  headline: string;
  text: Child;
  /** The label of the link to its match. */
  call: string;
  /** What is known of the match once this has been dismissed. */
  known: Status | null;
  challenge?: boolean;
}

/** A way to play, with the kinds of decision that it leaves to the stand-in. */
interface Way {
  name: string;
  about: string;
  kinds: string[];
}

/** What the match screen needs of a game. */
interface Game<State = any, Pack = any> {
  board(table: Table<State, Pack>): Child;
  squads(table: Table<State, Pack>): Child;
  /** What can be handed in before the start. */
  preparations?(table: Table<State, Pack>): Child;
  ways: Way[];
  /** The lines worth showing to a manager who has handed over these kinds of decision. */
  highlights?(ahead: Line[], handed: string[]): Line[];
  /** A few words for the scoreboard, such as the half or the time. */
  period(state: State): string;
  teamName?(state: State, side: Side): string;
  chances: Chances;
  shotMap?(table: Table<State, Pack>, side: Side): Child;
}

/** How a game measures time and expected goals. */
interface Chances {
  /** The usual length of each half, in the game's own unit of time. */
  halves: number[];
  timeTaken(event: MatchEvent): number;
  /** What the event at this index adds to its side's expected goals. */
  worth(events: MatchEvent[], index: number): number;
}

/** A point on a pitch, in percent of its length and width. The home side plays from left to right. */
interface Spot {
  x: number;
  y: number;
}
