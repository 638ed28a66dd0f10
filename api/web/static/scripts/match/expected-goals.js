// Each side's expected goals as they mount up, with its goals. Even the axes know nothing of what is to come.

import { h } from "../ui/dom.js";
import { mark } from "../ui/icons.js";
import { OPPONENT, SIDES } from "../words.js";

const [WIDTH, HEIGHT] = [300, 160];
const PLOT = { left: 20, right: WIDTH - 34, top: 10, bottom: HEIGHT - 20 };
const HALVES = ["1st half", "2nd half", "ET 1", "ET 2"];
const MOST_LEVELS = 4;
const LINE_HEIGHT = 12;

/** @typedef {{time: number, total: number}} Point */
/** @typedef {{steps: Point[], goals: (Point & {seq: number})[], total: number}} Run */

/**
 * @param {Table} table
 * @param {Chances} chances
 */
export function expectedGoalsChart({ events, lines, names }, chances) {
  const { runs, kickOffs, now } = mountUp(events, chances);
  if (kickOffs.length === 0) return null;
  const bounds = [
    ...kickOffs,
    Math.max(now, kickOffs[kickOffs.length - 1] + chances.halves[kickOffs.length - 1]),
  ];
  // Whether there will be extra time is not known yet, but that a half has its second is.
  if (kickOffs.length % 2 === 1) bounds.push(bounds[kickOffs.length] + chances.halves[kickOffs.length]);
  const totals = SIDES.flatMap((side) => runs[side].steps.map(({ total }) => total));
  const levels = wholeLevels(Math.min(0, ...totals), Math.max(1, ...totals));
  const x = scale([0, bounds[bounds.length - 1]], [PLOT.left, PLOT.right]);
  const y = scale([levels[0], levels[levels.length - 1]], [PLOT.bottom, PLOT.top]);

  const run = (/** @type {Side} */ side) => {
    const { steps, goals, total } = runs[side];
    const path = steps.map((step) => `H${x(step.time)}V${y(step.total)}`).join("");
    const gap = y(total) - y(runs[OPPONENT[side]].total);
    const aside = (Math.sign(gap) || (side === "home" ? -1 : 1)) * Math.max(0, LINE_HEIGHT - Math.abs(gap));
    return h(
      "g",
      { class: side },
      h("path.running", { d: `M${x(0)} ${y(0)}${path}H${x(now)}` }),
      goals.map((goal) => {
        const line = lines.find(({ seq }) => seq === goal.seq);
        const place = { x: x(goal.time), y: y(goal.total), radius: 3.5 };
        return mark(side, place, "goal", `${line?.moment}: ${line?.text}`);
      }),
      h("text.total", { x: x(now) + 7, y: y(total) + 4 + aside / 2 }, total.toFixed(2)),
    );
  };
  const summary = SIDES.map((side) => `${names[side]} ${runs[side].total.toFixed(2)}`).join(", ");
  return h(
    "figure.picture.expected-goals",
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Expected goals: ${summary}` },
      axes(levels, bounds.map(x), y),
      SIDES.map(run),
    ),
    h("figcaption", "Expected goals. Home is the solid line, away the broken one, and each mark is a goal."),
  );
}

/**
 * @param {MatchEvent[]} events
 * @param {Chances} chances
 */
function mountUp(events, { timeTaken, worth }) {
  /** @type {Pair<Run>} */
  const runs = { home: { steps: [], goals: [], total: 0 }, away: { steps: [], goals: [], total: 0 } };
  /** @type {number[]} */
  const kickOffs = [];
  let time = 0;
  events.forEach((event, index) => {
    time += timeTaken(event);
    if (event.type === "HalfStarted") kickOffs.push(time);
    if (!("side" in event)) return;
    const [run, added] = [runs[event.side], worth(events, index)];
    run.total += added;
    if (added) run.steps = [...run.steps.filter((step) => step.time < time), { time, total: run.total }];
    if (event.type === "GoalScored") run.goals.push({ time, total: run.total, seq: index + 1 });
  });
  return { runs, kickOffs, now: time };
}

/**
 * @param {number[]} levels
 * @param {number[]} edges where each half starts, and the last one ends
 * @param {(total: number) => number} y
 */
function axes(levels, edges, y) {
  const across = levels.map((level) => `M${PLOT.left} ${y(level)}H${PLOT.right}`);
  const down = edges.map((edge) => `M${edge} ${PLOT.top}V${PLOT.bottom}`);
  const halves = edges.slice(1).map((end, half) => {
    return h("text", { x: (edges[half] + end) / 2, y: HEIGHT - 5, "text-anchor": "middle" }, HALVES[half]);
  });
  return h(
    "g",
    h("path.lines", { d: [...across, ...down].join("") }),
    levels.map((level) => h("text", { x: PLOT.left - 6, y: y(level) + 4, "text-anchor": "end" }, level)),
    halves,
  );
}

/**
 * @param {number} lowest
 * @param {number} highest
 */
function wholeLevels(lowest, highest) {
  const step = Math.ceil((highest - lowest) / MOST_LEVELS);
  const bottom = Math.floor(lowest / step);
  return Array.from(
    { length: Math.ceil(highest / step) - bottom + 1 },
    (_, index) => (bottom + index) * step,
  );
}

/**
 * @param {[number, number]} values
 * @param {[number, number]} places
 */
function scale([least, most], [from, to]) {
  return (/** @type {number} */ value) => from + ((to - from) * (value - least)) / (most - least);
}
