// Compiles only if the generated types are exact: each @ts-expect-error fails where a type is too loose.
import type { components } from "./touchline.js";

type Schemas = components["schemas"];

export function scorer({ event }: Schemas["Envelope"]): string | null {
  // @ts-expect-error: not every event has a player
  event.player;
  return event.type === "GoalScored" ? event.player : null;
}

export function undrafted({ state }: Schemas["MatchView"]): number {
  // @ts-expect-error: only five-a-side has a pool
  state.pool;
  return state.ruleset === "five-a-side" ? state.pool.length : state.teams.home.lineup.length;
}

export function formations(pack: Schemas["Pack"]): string[] {
  return pack.ruleset === "eleven-a-side" ? Object.keys(pack.formations) : [];
}

export const commands: Schemas["Command"][] = [
  { type: "resign" },
  { type: "substitute", player_off: "a", player_on: "b" },
  // @ts-expect-error: a pick needs its player
  { type: "draft_player" },
  // @ts-expect-error: there is no such option
  { type: "make_play", option: "juggle" },
];
