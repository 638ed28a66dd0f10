// A rating after each match. Matches are evenly spaced, since many are played in one sitting.

import { h } from "../ui/dom.js";
import { counted, dayAndTime } from "../words.js";

const [WIDTH, HEIGHT] = [400, 170];
const PLOT = { left: 40, right: WIDTH - 8, top: 10, bottom: HEIGHT - 26 };
const STEPS = [10, 20, 50, 100, 200, 500];
const MOST_STEPS = 4;
/** More than this would run into one another. */
const MOST_DOTS = 60;

/**
 * @param {string} game
 * @param {RatingChange[]} changes oldest first, and at least one
 */
export function ratingChart(game, changes) {
  const [first, last] = [changes[0], changes[changes.length - 1]];
  const ratings = [first.elo - first.change, ...changes.map(({ elo }) => elo)];
  const levels = roundLevels(ratings);
  const [floor, ceiling] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / changes.length;
  const y = (/** @type {number} */ elo) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (elo - floor)) / (ceiling - floor);

  const grid = levels.map((level) => [
    h("line", { x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) }),
    h("text", { x: PLOT.left - 6, y: y(level) + 4, "text-anchor": "end" }, level),
  ]);
  const dots =
    changes.length <= MOST_DOTS &&
    changes.map((change, index) =>
      h("circle", { cx: x(index + 1), cy: y(change.elo), r: 3 }, h("title", told(change))),
    );
  const summary = `from ${Math.round(ratings[0])} to ${Math.round(last.elo)}, in ${counted(changes.length, "step")}`;
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${game} rating: ${summary}` },
    grid,
    h("polyline", { points: ratings.map((elo, index) => `${x(index)},${y(elo)}`).join(" ") }),
    dots,
    h("text", { x: PLOT.left, y: HEIGHT - 6 }, dayAndTime(first.time)),
    h("text", { x: PLOT.right, y: HEIGHT - 6, "text-anchor": "end" }, dayAndTime(last.time)),
  );
}

/**
 * Round numbers, from below the lowest rating to above the highest.
 * @param {number[]} ratings
 */
function roundLevels(ratings) {
  const lowest = ratings.reduce((one, other) => Math.min(one, other));
  const highest = ratings.reduce((one, other) => Math.max(one, other));
  const step = STEPS.find((each) => highest - lowest <= each * MOST_STEPS) ?? 1000;
  const bottom = Math.floor(lowest / step);
  const count = Math.max(Math.ceil(highest / step) - bottom, 1) + 1;
  return Array.from({ length: count }, (_, index) => (bottom + index) * step);
}

/** @param {RatingChange} change */
function told({ time, elo, change, annulled }) {
  const moved = `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;
  return `${dayAndTime(time)}: ${Math.round(elo)} (${moved}${annulled ? ", a match annulled" : ""})`;
}
