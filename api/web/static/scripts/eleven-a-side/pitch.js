// Twelve zones in three lanes, with both teams, the ball and its last moves.

import { h } from "../ui/dom.js";
import { conductIcon, shirt } from "../ui/icons.js";
import { IN_THE_NET, ball, chalkLine, facing, figure, leash, piece, pitch } from "../ui/pitch.js";
import { SIDES, surname } from "../words.js";
import { nameOf } from "./footballers.js";
import { slotKey } from "./formations.js";
import { positions } from "./positions.js";

/** @typedef {import("./positions.js").Placed} Placed */

const ZONES = [..."P1234554321P"];
const LANES = { left: 20, centre: 50, right: 80 };
const OTHER_LANE = { left: "right", right: "left" };
const LANE_LINES = "M10 22h100M10 42h100";

/** @param {ElevenASideTable} table */
export function zonedPitch({ view, pack, names, events, lines: told }) {
  const { state } = view;
  const last = events[(told.at(-1)?.seq ?? 1) - 1];
  // By now the view has the ball back on the centre spot.
  const net = last?.type === "GoalScored" ? facing(IN_THE_NET, last.side) : null;
  const spot = net ?? (state.ball && spotOf(state.ball));
  const moves = spot ? [...state.trail.map(spotOf), spot] : [];
  const freshness = (/** @type {number} */ index) => (index + 1) / moves.length;
  const runs = moves.slice(1).map((move, index) => chalkLine(moves[index], move, freshness(index)));
  const placed = positions(state, pack, spot);
  const shape = (/** @type {Side} */ side) =>
    `${names[side]} ${state.teams[side].lineup.some(Boolean) ? state.teams[side].formation : ""}`;
  return h(
    "figure.zoned",
    pitch(
      [h("path.lanes", { d: LANE_LINES }), runs, leashes(state, placed)],
      h(
        "div.zones",
        { "aria-hidden": true },
        ZONES.map((zone) => h("span", zone)),
      ),
      placed.map((each) => each && footballer(state, each)),
      spot && ball(state.ball?.player ? atHisFeet(spot, state.ball.side) : spot),
    ),
    h(
      "figcaption.row.spread",
      h("span.row", shirt("home"), `${shape("home")} →`),
      h("span.row", `← ${shape("away")}`, shirt("away")),
      legend(state),
    ),
  );
}

/**
 * Where the ball is, as one side's manager would say it.
 * @param {Ball} held
 * @param {Side | null} you
 */
export function whereabouts({ side, zone, lane }, you) {
  const whose = zone < ZONES.length / 2 === (side === you) ? "your" : "their";
  if (ZONES[zone] === "P") return `in ${whose} box`;
  const wing = lane === "centre" ? "" : `, on the ${side === you ? lane : OTHER_LANE[lane]}`;
  return `in ${whose} zone ${ZONES[zone]}${wing}`;
}

/**
 * @param {ElevenASideState} state
 * @param {Placed} placed
 */
function footballer(state, { side, slot, player, ...spot }) {
  const team = state.teams[side];
  const onTheBall = player.id === state.ball?.player;
  const cameOn = team.came_on.includes(player.id);
  const tired = team.tiredness[player.id] ?? 0;
  const job = team.marking.find(({ marker }) => marker === player.id);
  const facts = [
    player.name,
    onTheBall && "on the ball",
    cameOn && "came on",
    state.conduct.booked.includes(player.id) && "booked",
    tired > 0 && `${tired}% tired`,
    job && `marks ${nameOf(state, job.opponent)}`,
  ];
  const title = facts.filter(Boolean).join(", ");
  return piece(
    spot,
    ["player", side, onTheBall && "involved"],
    h(
      "span.kit",
      { role: "img", title, "aria-label": title },
      figure(side, slotKey(slot), surname(player.name)),
      conductIcon(state.conduct, player.id),
      cameOn && h("span.came-on", "↑"),
      job && h("span.marks", "M"),
      tired > 0 && legs(tired),
    ),
  );
}

/** @param {number} tired a percentage */
function legs(tired) {
  return h("span.legs", { style: { "--left": `${100 - tired}%` } });
}

/**
 * A line from each marker to his man.
 * @param {ElevenASideState} state
 * @param {(Placed | null)[]} placed
 */
function leashes({ teams }, placed) {
  const find = (/** @type {string} */ id) => placed.find((each) => each?.player.id === id);
  return SIDES.flatMap((side) => teams[side].marking).map(({ marker, opponent }) => {
    const [from, to] = [find(marker), find(opponent)];
    return from && to && leash(from, to);
  });
}

/** @param {ElevenASideState} state */
function legend({ teams }) {
  const any = (/** @type {(team: Team) => unknown} */ has) => SIDES.some((side) => has(teams[side]));
  return h(
    "span.row.legend",
    { "aria-hidden": true },
    any((team) => Object.values(team.tiredness).some(Boolean)) && h("span", legs(40), " energy"),
    any((team) => team.came_on.length) && h("span", h("span.came-on", "↑"), " came on"),
    any((team) => team.marking.length) && h("span", h("span.marks", "M"), " marker"),
  );
}

/**
 * @param {Spot} spot
 * @param {Side} side
 */
function atHisFeet({ x, y }, side) {
  return { x: x + (side === "home" ? 3 : -3), y };
}

/** @param {Ball} held */
function spotOf({ side, zone, lane }) {
  return facing({ x: ((zone + 0.5) * 100) / ZONES.length, y: LANES[lane] }, side);
}
