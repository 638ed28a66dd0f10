import { h } from "./dom.js";

/** Strokes on a grid of 24 by 24. The tactics go by their ids in the built-in deck. */
const STROKES = {
  direct: "M12 21V4M5 11l7-7 7 7",
  "high-press": "M5 11l7-7 7 7M5 20l7-7 7 7",
  possession: "M12 4l9 15H3z",
  "wing-play": "M10 21c0-6-6-7-6-16M14 21c0-6 6-7 6-16M1 8l3-4 4 3M23 8l-3-4-4 3",
  "sit-deep": "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  "counter-attack": "M14 2L5 14h6l-1 8 9-12h-6z",
  trophy: "M7 3h10v6a5 5 0 0 1-10 0zM7 5H3c0 4 2 6 4.5 6M17 5h4c0 4-2 6-4.5 6M12 14v7M8 21h8",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  start: "M6 5v14M18 5l-7 7 7 7",
  end: "M18 5v14M6 5l7 7-7 7",
};

const BALL_PANELS =
  "M12 7.8 16 10.7 14.5 15.4 9.5 15.4 8 10.7zM12 4.2 8.9 1.9 12 1 15.1 1.9z" +
  "M19.4 9.6 20.7 5.9 22.5 8.6 22.6 11.8zM16.6 18.3 20.5 18.4 18.5 20.9 15.5 22z" +
  "M7.4 18.3 8.5 22 5.5 20.9 3.5 18.4zM4.6 9.6 1.4 11.8 1.5 8.6 3.3 5.9z";

/**
 * @param {string} name
 * @returns {name is keyof typeof STROKES}
 */
export function hasIcon(name) {
  return Object.hasOwn(STROKES, name);
}

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: STROKES[name] }));
}

export function ballIcon() {
  return h(
    "svg.ball-icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("circle", { cx: 12, cy: 12, r: 11 }),
    h("path", { d: BALL_PANELS }),
  );
}

/**
 * A referee's card bears its initial, so that it is not known by its colour alone.
 * @param {Card} card
 */
export function cardIcon(card) {
  const [colour, initial] = card === "yellow" ? ["yellow", "Y"] : ["red", "R"];
  return h("span.booking", { class: colour, role: "img", "aria-label": `${colour} card` }, initial);
}

/**
 * The card that a player is carrying, if any.
 * @param {{booked: string[], sent_off: string[]}} conduct
 * @param {string} player
 */
export function conductIcon({ booked, sent_off }, player) {
  return sent_off.includes(player) ? cardIcon("red") : booked.includes(player) && cardIcon("yellow");
}

/**
 * The home side's shirt is round and the away side's is square, wherever they appear.
 * @param {Side} side
 * @param {Child} [lettering]
 */
export function shirt(side, lettering) {
  return h("span.shirt", { class: side }, lettering);
}

/**
 * A point in a picture, in the shape of its side's shirt.
 * @param {Side} side
 * @param {{x: number, y: number, radius: number}} place
 * @param {string} kind its class
 * @param {string} title
 */
export function mark(side, { x, y, radius }, kind, title) {
  const box = { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  return h("rect.mark", { ...box, rx: side === "home" ? radius : 0, class: kind }, h("title", title));
}
