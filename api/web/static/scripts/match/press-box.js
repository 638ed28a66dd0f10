// Commentary or statistics, up to the moment on show.

import { h } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { commentary } from "./commentary.js";
import { statistics } from "./statistics.js";

const LINES_AT_FIRST = 80;
const TABS = /** @type {const} */ (["Commentary", "Statistics"]);

export class PressBox {
  /** @type {(typeof TABS)[number]} */
  #tab = "Commentary";
  #linesShown = LINES_AT_FIRST;
  /** @type {{at: number, statistics: Statistics} | null} */
  #counted = null;
  #counting = false;
  #feed;
  #game;
  #redraw;

  /**
   * @param {import("./feed.js").Feed} feed
   * @param {Game} game
   * @param {() => void} redraw
   */
  constructor(feed, game, redraw) {
    this.#feed = feed;
    this.#game = game;
    this.#redraw = redraw;
  }

  /**
   * @param {Table} table
   * @param {Line[]} lines
   */
  draw(table, lines) {
    const tabs = TABS.map((tab) => {
      const onclick = () => {
        this.#tab = tab;
        this.#redraw();
      };
      return h("button", { "aria-pressed": tab === this.#tab, onclick }, tab);
    });
    const content = this.#tab === "Commentary" ? this.#commentary(lines) : this.#statistics(table);
    return h(
      "div.panel.stack.press-box",
      h("div.tabs", tabs),
      h("section.pane", { key: this.#tab, tabindex: 0, "aria-label": this.#tab }, content),
    );
  }

  /** @param {Line[]} lines */
  #commentary(lines) {
    const onclick = () => {
      this.#linesShown *= 4;
      this.#redraw();
    };
    return [
      commentary(lines.slice(-this.#linesShown)),
      lines.length > this.#linesShown && h("button.quiet", { onclick }, "Show earlier lines"),
    ];
  }

  /** @param {Table} table */
  #statistics(table) {
    const { view } = table;
    if (this.#counted?.at !== view.version && !this.#counting) this.#count(view.version);
    return this.#counted ? statistics(this.#counted.statistics, table, this.#game) : h("p.note", "Counting…");
  }

  /**
   * One request at a time: the redraw that follows it asks again if the moment has moved on.
   * @param {number} at
   */
  async #count(at) {
    this.#counting = true;
    try {
      this.#counted = { at, statistics: await this.#feed.read(`/stats?at=${at}`) };
    } catch (error) {
      report(error);
      return;
    } finally {
      this.#counting = false;
    }
    this.#redraw();
  }
}
