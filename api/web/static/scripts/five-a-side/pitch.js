// Both line-ups, with the attack drawn between them.

import { conductIcon } from "../ui/icons.js";
import { IN_THE_NET, ball, chalkLine, facing, figure, piece, pitch } from "../ui/pitch.js";
import { OPPONENT, SIDES, surname } from "../words.js";
import { byId } from "./cards.js";

/** @typedef {import("./attack.js").Attack} Attack */

/** @type {Record<string, Spot>} */
const STATIONS = {
  GK: { x: 6, y: 50 },
  D: { x: 22, y: 64 },
  ML: { x: 36, y: 13 },
  MR: { x: 39, y: 87 },
  S: { x: 62, y: 60 },
};
const CENTRE_SPOT = { x: 50, y: 50 };

/**
 * @param {FiveASideTable} table
 * @param {Attack | null} attack
 */
export function smallPitch({ view, pack }, attack) {
  const { state } = view;
  const move = attack && trace(attack);
  const figures = SIDES.map((side) =>
    Object.entries(STATIONS).map(([position, spot]) => {
      const id = state.teams[side].lineup?.[position];
      if (!id) return null;
      const involved = move?.[side === attack?.side ? "attacker" : "opposing"] === position;
      const name = [surname(byId(pack.players, id).name), conductIcon(state, id)];
      return piece(facing(spot, side), ["player", involved && "involved"], figure(side, position, name));
    }),
  );
  if (!attack || !move) return pitch(null, figures, ball(CENTRE_SPOT));
  const from = facing(STATIONS[move.attacker], attack.side);
  const to = move.scored
    ? facing(IN_THE_NET, attack.side)
    : facing(STATIONS[move.opposing], OPPONENT[attack.side]);
  const along = move.scored ? 1 : move.stopped ? 0.85 : 0.35;
  const spot = { x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along };
  return pitch(chalkLine(from, to), figures, ball(spot));
}

/**
 * Which two positions are at it now, and how they stand.
 * @param {Attack} attack
 */
function trace({ steps }) {
  const start = steps.findLastIndex(({ type }) => type === "PlayersSelected");
  const selection = steps[start];
  if (selection?.type !== "PlayersSelected") return null;
  /** @type {HeadToHead | undefined} */
  const contest = steps.slice(start).findLast((step) => "contest" in step);
  return {
    attacker: selection.attacker_position,
    opposing: contest?.contest === "shot" ? "GK" : selection.defender_position,
    stopped: contest?.verdict === "lost",
    scored: steps.some(({ type }) => type === "GoalScored"),
  };
}
