// Each side's chance of winning through the match. A click goes to that moment.

import { h } from "../../ui/dom.js";
import { SIDES } from "../../words.js";

const [WIDTH, HEIGHT] = [340, 150];
const PLOT = { left: 34, right: WIDTH - 10, top: 24, bottom: HEIGHT - 8 };
const LEVELS = [0, 0.5, 1];
const POINT_RADIUS = 8;

/**
 * @param {Review} review
 * @param {Table} table
 * @param {(seq: number) => void} goTo
 */
export function chancesGraph({ chances, turning_points: turningPoints }, { view, latest, names }, goTo) {
  const perEvent = (PLOT.right - PLOT.left) / Math.max(1, latest.version - 1);
  const x = (/** @type {number} */ seq) => Number((PLOT.left + (seq - 1) * perEvent).toFixed(1));
  const y = (/** @type {number} */ chance) =>
    Number((PLOT.bottom - chance * (PLOT.bottom - PLOT.top)).toFixed(1));

  const line = (/** @type {Side} */ side) => {
    const steps = chances.map((point) => `H${x(point.seq)}V${y(point[side])}`).join("");
    return h("g", { class: side }, h("path.running", { d: `M${x(1)} ${y(chances[0][side])}${steps}` }));
  };
  const places = spreadOut(turningPoints.map(({ seq }) => x(seq)));
  const points = turningPoints.map(({ seq, text }, index) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      event.stopPropagation();
      goTo(seq);
    };
    return h(
      "g.point",
      { onclick },
      h("title", text),
      h("path", { d: `M${places[index]} ${POINT_RADIUS + 2}L${x(seq)} ${PLOT.top}V${PLOT.bottom}` }),
      h("circle", { cx: places[index], cy: POINT_RADIUS + 2, r: POINT_RADIUS }),
      h("text", { x: places[index], y: POINT_RADIUS + 6, "text-anchor": "middle" }, index + 1),
    );
  });
  const onclick = (/** @type {MouseEvent} */ event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const seq = 1 + Math.round((((event.clientX - left) * WIDTH) / width - PLOT.left) / perEvent);
    goTo(Math.max(1, Math.min(latest.version, seq)));
  };
  const label = "Each side’s chance of winning through the match. Its turning points are listed below.";
  return h(
    "figure.picture.chances-graph",
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
      h("path.lines", { d: LEVELS.map((level) => `M${PLOT.left} ${y(level)}H${PLOT.right}`).join("") }),
      LEVELS.map((level) =>
        h("text", { x: PLOT.left - 4, y: y(level) + 4, "text-anchor": "end" }, `${100 * level}%`),
      ),
      points,
      SIDES.map(line),
      h("path.now", { d: `M${x(view.version)} ${PLOT.top}V${PLOT.bottom}` }),
    ),
    h(
      "figcaption",
      `The chance of winning: ${names.home} is the solid line, and ${names.away} the broken one. `,
      "Choose any point to go there.",
    ),
  );
}

/**
 * Moves the numbers apart, so that each can be read and touched.
 * @param {number[]} wanted from left to right
 */
function spreadOut(wanted) {
  const gap = 2 * POINT_RADIUS + 4;
  let last = -Infinity;
  return wanted.map((place, index) => {
    last = Math.min(Math.max(place, last + gap), PLOT.right - gap * (wanted.length - 1 - index));
    return last;
  });
}
