// Where one side has shot from, with the goal at the top. The game knows only a zone and a lane, so the
// shots from one place stand in a row, in the order in which they were taken.

import { h } from "../ui/dom.js";
import { mark } from "../ui/icons.js";
import { CERTAIN, counted, percent } from "../words.js";
import { nameOf } from "./footballers.js";

const BOX = 11;
/** From the goal outwards. Nobody may shoot from further. */
const ZONES = [..."P1234"];
const LANES = ["left", "centre", "right"];
const CENTRE = 1;
const [LEFT, TOP, LANE_WIDTH, ZONE_DEPTH] = [16, 8, 94, 28];
const [WIDTH, DEPTH] = [LANES.length * LANE_WIDTH, ZONES.length * ZONE_DEPTH];
const BOX_WIDTH = 180;
const WIDEST_SPACING = 20;
const LEGEND = "Filled is a goal, outlined on target, dotted not. The larger, the better the chance.";
const ENDINGS = { goal: "a goal", "on-target": "on target", wide: "not on target" };

/** @typedef {ShotTaken & {seq: number, lane: number, ending: keyof typeof ENDINGS}} Shot */

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function shotMap({ events, lines, names, view }, side) {
  const shots = shotsIn(events).filter((shot) => shot.side === side);
  if (shots.length === 0) return null;
  const marks = shots.map((shot) => {
    const moment = lines.find(({ seq }) => seq === shot.seq)?.moment;
    const where = shot.zone === BOX ? "the box" : `zone ${ZONES[BOX - shot.zone]}, ${LANES[shot.lane]}`;
    const how = `${percent(shot.chance / CERTAIN)} from ${where}, ${ENDINGS[shot.ending]}`;
    return mark(
      side,
      placeOf(shot, shots),
      shot.ending,
      `${moment} ${nameOf(view.state, shot.player)}: ${how}`,
    );
  });
  const inTheBox = shots.filter(({ zone }) => zone === BOX).length;
  const label = `Shot map of ${names[side]}: ${counted(shots.length, "shot")}, ${inTheBox} from the box`;
  return h(
    "figure.picture.shot-map",
    h(
      "svg",
      { viewBox: `0 0 ${LEFT + WIDTH + 2} ${TOP + DEPTH + 2}`, role: "img", "aria-label": label },
      h("g", { class: side, transform: `translate(${LEFT} ${TOP})` }, markings(), marks),
    ),
    h("figcaption", h("strong", `Shots of ${names[side]}. `), LEGEND),
  );
}

/**
 * A shot names no lane. It is the one in which the ball was last received, as the shooter's side sees it.
 * @param {MatchEvent[]} events
 */
function shotsIn(events) {
  /** @type {Shot[]} */
  const shots = [];
  /** @type {Side} */
  let receiver = "home";
  let lane = CENTRE;
  events.forEach((event, index) => {
    if (event.type === "BallReceived") [receiver, lane] = [event.side, LANES.indexOf(event.lane)];
    if (reachesTheBox(event)) lane = CENTRE;
    if (event.type === "ShotTaken") {
      const ending = event.result === "goal" || event.result === "saved" ? "on-target" : "wide";
      shots.push({
        ...event,
        seq: index + 1,
        lane: event.side === receiver ? lane : 2 * CENTRE - lane,
        ending,
      });
    }
    // A shot is not shown as a goal before the scoreboard has it.
    if (event.type === "GoalScored" && !event.own_goal) shots[shots.length - 1].ending = "goal";
  });
  return shots;
}

/**
 * The box has no wings.
 * @param {MatchEvent} event
 */
function reachesTheBox(event) {
  if (event.type === "ChartRead") return event.outcome.to === BOX;
  return event.type === "CornerAwarded" || (event.type === "ShotTaken" && event.zone === BOX);
}

/**
 * @param {Shot} shot
 * @param {Shot[]} shots
 */
function placeOf(shot, shots) {
  const row = shots.filter(({ zone, lane }) => zone === shot.zone && lane === shot.lane);
  const spacing = Math.min(WIDEST_SPACING, (shot.zone === BOX ? BOX_WIDTH : LANE_WIDTH) / row.length);
  return {
    x: (shot.lane + 0.5) * LANE_WIDTH + (row.indexOf(shot) - (row.length - 1) / 2) * spacing,
    y: (BOX - shot.zone + 0.5) * ZONE_DEPTH,
    radius: 2 + 9 * Math.sqrt(shot.chance / CERTAIN),
  };
}

function markings() {
  const zones = ZONES.map((_, row) => `M0 ${row * ZONE_DEPTH}h${WIDTH}`);
  const lanes = [1, 2].map((lane) => `M${lane * LANE_WIDTH} ${ZONE_DEPTH}V${DEPTH}`);
  const box = `M${(WIDTH - BOX_WIDTH) / 2} 0v${ZONE_DEPTH}h${BOX_WIDTH}V0`;
  return [
    h("path.lines", { d: [...zones, ...lanes].join("") }),
    h("path.markings", { d: `M0 ${DEPTH}V0H${WIDTH}V${DEPTH}${box}M${WIDTH / 2 - 20} 0v-6h40v6` }),
    ZONES.map((zone, row) => h("text", { x: -13, y: (row + 0.5) * ZONE_DEPTH + 4 }, zone)),
  ];
}
