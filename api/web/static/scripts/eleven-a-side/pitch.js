// Twelve zones in three lanes, with the ball and its last moves.

import { h } from "../ui/dom.js";
import { shirt } from "../ui/icons.js";
import { IN_THE_NET, ball, chalkLine, facing, figure, piece, pitch } from "../ui/pitch.js";
import { surname } from "../words.js";
import { nameOf } from "./footballers.js";

const ZONES = [..."P1234554321P"];
const LANES = { left: 20, centre: 50, right: 80 };
const LANE_LINES = "M10 22h100M10 42h100";

/** @param {ElevenASideTable} table */
export function zonedPitch({ view, names, events, lines: told }) {
  const { state } = view;
  const last = events[(told.at(-1)?.seq ?? 1) - 1];
  // By now the view has the ball back on the centre spot.
  const net = last?.type === "GoalScored" ? facing(IN_THE_NET, last.side) : null;
  const trail = state.ball ? state.trail : [];
  const moves = state.ball ? [...trail.map(spotOf), net ?? spotOf(state.ball)] : [];
  const freshness = (/** @type {number} */ index) => (index + 1) / moves.length;
  const lines = moves.slice(1).map((move, index) => chalkLine(moves[index], move, freshness(index)));
  const touches = trail.map((move) => piece(spotOf(move), "touch", shirt(move.side)));
  return h(
    "figure.zoned",
    pitch(
      [h("path.lanes", { d: LANE_LINES }), lines],
      h(
        "div.zones",
        { "aria-hidden": true },
        ZONES.map((zone) => h("span", zone)),
      ),
      h("div", touches),
      net ? [null, ball(net)] : state.ball && carrier(state, state.ball),
    ),
    h(
      "figcaption.row.spread",
      h("span.row", shirt("home"), `${names.home} →`),
      h("span.row", `← ${names.away}`, shirt("away")),
    ),
  );
}

/**
 * @param {ElevenASideState} state
 * @param {Ball} held
 */
function carrier(state, held) {
  const { side, player } = held;
  const spot = spotOf(held);
  const slot = state.teams[side].lineup.findIndex((each) => each?.id === player);
  const atHisFeet = { x: spot.x + (side === "home" ? 3 : -3), y: spot.y };
  return [
    player &&
      piece(
        spot,
        ["player", "involved"],
        figure(side, slot === 0 ? "GK" : slot > 0 && slot, surname(nameOf(state, player))),
      ),
    ball(player ? atHisFeet : spot),
  ];
}

/** @param {Ball} held */
function spotOf({ side, zone, lane }) {
  return facing({ x: ((zone + 0.5) * 100) / ZONES.length, y: LANES[lane] }, side);
}
