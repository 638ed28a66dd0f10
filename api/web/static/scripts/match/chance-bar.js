// The chances of each result at the moment on show, and never at a later one.

import { h } from "../ui/dom.js";

export class ChanceBar {
  /** @type {ChancesAt | null} */
  #known = null;
  #asked = 0;
  #asking = false;
  #feed;
  #redraw;

  /**
   * @param {import("./feed.js").Feed} feed
   * @param {() => void} redraw
   */
  constructor(feed, redraw) {
    this.#feed = feed;
    this.#redraw = redraw;
  }

  /** @param {Table} table */
  draw({ view, names, lines }) {
    // A shot is told before its goal, and the bar must not give the goal away in between.
    const goalIsNext = this.#feed.lines[lines.length]?.type === "GoalScored";
    const at = goalIsNext ? lines[lines.length - 1].seq - 1 : view.version;
    if (at !== this.#asked && !this.#asking) this.#ask(at);
    if (!this.#known || this.#known.seq > at) return h("div.chance-bar");

    const { seq, home, draw, away } = this.#known;
    const words = `${names.home} ${percent(home)}, a draw ${percent(draw)}, ${names.away} ${percent(away)}`;
    const share = (/** @type {string} */ result, /** @type {number} */ chance) =>
      h("span", { class: result, style: { "--chance": chance } });
    return h(
      "div.chance-bar",
      { role: "img", "aria-label": `Chances: ${words}`, title: `Chances: ${words}`, "data-seq": seq },
      h("span", h("b", percent(home)), " win"),
      h("span.shares", share("win", home), share("draw", draw), share("defeat", away)),
      h("span", h("b", percent(away)), " win"),
    );
  }

  /**
   * One request at a time: the redraw that follows it asks again if the moment has moved on.
   * @param {number} at
   */
  async #ask(at) {
    this.#asked = at;
    this.#asking = true;
    // Whatever stops this request stops the match's own too, and those tell the viewer.
    this.#known = await this.#feed.read(`/chances?at=${at}`).catch(() => null);
    this.#asking = false;
    this.#redraw();
  }
}

/** @param {number} chance */
function percent(chance) {
  return `${Math.round(100 * chance)}%`;
}
