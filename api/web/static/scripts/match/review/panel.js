// After full time: the report, the graph of chances, the turning points and the mistakes.

import { playerName } from "../../api/account.js";
import { getText } from "../../api/client.js";
import { start } from "../../api/seating.js";
import { h } from "../../ui/dom.js";
import { attempt } from "../../ui/notices.js";
import { OPPONENT, SIDES } from "../../words.js";
import { chancesGraph } from "./graph.js";

export class ReviewPanel {
  /** @type {{review: Review, report: string} | null} */
  #found = null;
  #asked = false;
  #failed = false;
  #feed;
  #redraw;
  #goTo;

  /**
   * @param {import("../feed.js").Feed} feed
   * @param {() => void} redraw
   * @param {(seq: number) => void} goTo
   */
  constructor(feed, redraw, goTo) {
    this.#feed = feed;
    this.#redraw = redraw;
    this.#goTo = goTo;
  }

  /** @param {Table} table */
  draw(table) {
    if (!this.#asked) this.#ask();
    const waiting = this.#failed
      ? h("button", { onclick: () => this.#ask() }, "The review did not come. Ask again")
      : h("p.note", "Going through the match…");
    return h(
      "section.panel.stack.review",
      { "aria-label": "The review" },
      h("h2", "The review"),
      this.#found ? this.#content(this.#found, table) : waiting,
    );
  }

  async #ask() {
    const feed = this.#feed;
    [this.#asked, this.#failed] = [true, false];
    try {
      const [review, report] = await Promise.all([
        feed.read("/review"),
        getText(`${feed.path}/report`, feed.access),
      ]);
      this.#found = { review, report };
    } catch {
      this.#failed = true;
    }
    this.#redraw();
  }

  /**
   * @param {{review: Review, report: string}} found
   * @param {Table} table
   */
  #content({ review, report }, table) {
    const { names, latest } = table;
    const lucky = names[review.luck >= 0 ? "home" : "away"];
    const sides = latest.you ? [latest.you, OPPONENT[latest.you]] : SIDES;
    return [
      h("div.stack.report", paragraphsOf(report)),
      chancesGraph(review, table, this.#goTo),
      h("p", `The dice gave ${lucky} ${points(review.luck)}. A win is worth 100 points, and a draw 50.`),
      review.turning_points.length > 0 && h("h3", "Turning points"),
      h(
        "ol.moments.turning-points",
        review.turning_points.map((point, index) => {
          const gain = `${points(point.swing)} to ${names[point.swing > 0 ? "home" : "away"]}`;
          return h("li", this.#moment(point, h("span.number", index + 1), h("span.note", gain)));
        }),
      ),
      h("h3", "Mistakes"),
      sides.map((side) => [
        h("p.verdict", review.verdicts[side]),
        h(
          "ul.moments.mistakes",
          review.mistakes
            .filter((mistake) => mistake.side === side)
            .map((mistake) => {
              const onclick = () => attempt(() => this.#tryAgain(mistake, table));
              const before = { ...mistake, seq: mistake.seq - 1 };
              return h("li", this.#moment(before), h("button.again", { onclick }, "Try it again from here"));
            }),
        ),
      ]),
    ];
  }

  /**
   * @param {{seq: number, moment: string | null, text: string}} moment
   * @param {Child} [number]
   * @param {Child} [note]
   */
  #moment({ seq, moment, text }, number, note) {
    const words = h("span", moment && h("b", `${moment} `), text, " ", note);
    return h("button.moment", { onclick: () => this.#goTo(seq) }, number, words);
  }

  /**
   * An AI keeps the other seat, and the stand-in takes it from a person.
   * @param {Mistake} mistake
   * @param {Table} table
   */
  #tryAgain({ seq, side }, { latest, rules }) {
    const rival = OPPONENT[side];
    const seats = {
      [side]: { name: playerName() },
      [rival]: { ai: latest.seats[rival].ai ?? rules.stand_in },
    };
    return start(`${this.#feed.path}/forks`, { at: seq - 1, nearest: true, seats });
  }
}

/**
 * The scoreboard says what the headline does. The rest has no markup, only the escapes in its names.
 * @param {string} markdown
 */
function paragraphsOf(markdown) {
  const [, ...paragraphs] = markdown.trim().split("\n\n");
  const unbroken = (/** @type {string} */ text) => text.replace(/(?<=\d)–(?=\d)/g, "–\u2060");
  return paragraphs.map((paragraph) => h("p", unbroken(paragraph.replace(/\\(.)/g, "$1"))));
}

/** @param {number} score */
function points(score) {
  const count = Math.round(100 * Math.abs(score));
  return `${count} ${count === 1 ? "point" : "points"}`;
}
