// A pitch seen from the stand, and the things that stand on it.

import { h } from "./dom.js";
import { ballIcon, shirt } from "./icons.js";

const LENGTH = 120;
const WIDTH = 64;
const STRIPES = 12;
/** The pitch stretches to fit, so its centre circle is left to the style sheet, which keeps it round. */
const MARKINGS = "M0 0h120v64H0zM60 0v64M0 15h10v34H0M0 24h4v16H0M120 15h-10v34h10M120 24h-4v16h4";
const GOALS = "M0 27h-1.5v10H0M120 27h1.5v10H120";

export const IN_THE_NET = { x: 100.5, y: 45 };

/**
 * @param {Child} chalk SVG to draw on the grass
 * @param {...Child} pieces
 */
export function pitch(chalk, ...pieces) {
  const stripe = LENGTH / STRIPES;
  const stripes = Array.from({ length: STRIPES / 2 }, (_, index) =>
    h("rect.stripe", { x: 2 * index * stripe, width: stripe, height: WIDTH }),
  );
  const grass = h(
    "svg",
    { viewBox: `0 0 ${LENGTH} ${WIDTH}`, preserveAspectRatio: "none", "aria-hidden": true },
    stripes,
    h("path.markings", { d: MARKINGS + GOALS }),
    chalk,
  );
  return h("div.pitch", h("div.turf", grass, pieces));
}

/**
 * @param {Spot} spot as the side sees it, playing from left to right
 * @param {Side} side
 */
export function facing({ x, y }, side) {
  return side === "home" ? { x, y } : { x: 100 - x, y: 100 - y };
}

/**
 * @param {Spot} spot
 * @param {string | (string | false)[]} kind its classes
 * @param {...Child} content
 */
export function piece({ x, y }, kind, ...content) {
  return h("div.piece", { class: kind, style: { "--x": x, "--y": y } }, content);
}

/**
 * @param {Side} side
 * @param {Child} lettering
 * @param {Child} name
 */
export function figure(side, lettering, name) {
  return [shirt(side, lettering), h("span.tag", name)];
}

/** @param {Spot} spot */
export function ball(spot) {
  return piece(spot, "ball", ballIcon());
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} [opacity]
 */
export function chalkLine(from, to, opacity = 1) {
  return h("path.run", { d: segment(from, to), opacity });
}

/**
 * Ties a marker to his man.
 * @param {Spot} from
 * @param {Spot} to
 */
export function leash(from, to) {
  return h("path.leash", { d: segment(from, to) });
}

/** @param {...Spot} ends */
function segment(...ends) {
  return `M${ends.map(({ x, y }) => `${(x * LENGTH) / 100} ${(y * WIDTH) / 100}`).join("L")}`;
}
