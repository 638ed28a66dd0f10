// What happened while the viewer could not see it: play that was skipped, and what a stand-in chose for him.

import { h } from "../../ui/dom.js";
import { report } from "../../ui/notices.js";
import { counted } from "../../words.js";

const TIMEOUTS_LISTED = 3;
/** @type {Record<string, string>} */
const INCIDENTS = { GoalScored: "a goal", CardShown: "a card" };

export class Bulletin {
  /** @type {Map<number, string | undefined>} the label of the stand-in's choice, by its event's number */
  #choices = new Map();
  #feed;
  #bookmark;
  #redraw;

  /**
   * @param {import("../feed.js").Feed} feed
   * @param {Bookmark} bookmark
   * @param {() => void} redraw
   */
  constructor(feed, bookmark, redraw) {
    this.#feed = feed;
    this.#bookmark = bookmark;
    this.#redraw = redraw;
  }

  /** @param {Line[]} lines that playback has passed over */
  noteMissed(lines) {
    this.#bookmark.missed.push(...lines.filter(({ type }) => INCIDENTS[type]).map(({ seq }) => seq));
  }

  /** @param {Line[]} lines that the clock left no time for */
  noteHurry(lines) {
    this.#bookmark.hurried = [this.#bookmark.hurried?.[0] ?? lines[0].seq, lines[lines.length - 1].seq];
  }

  /** @param {Table} table */
  draw({ view, lines }) {
    const { missed, hurried, dismissed } = this.#bookmark;
    const incidents = lines.filter(({ seq }) => missed.includes(seq));
    const timeouts = this.#feed.events
      .slice(dismissed, view.version)
      .filter(({ event }) => isStandIns(event) && event.side === view.you);
    const earlier = timeouts.length - TIMEOUTS_LISTED;
    const onclick = () => {
      Object.assign(this.#bookmark, { missed: [], hurried: null, dismissed: view.version });
      this.#redraw();
    };
    const items = [
      ...(hurried ? [skipped(this.#feed.lines, hurried)] : []),
      ...incidents.map(({ type, moment, text }) =>
        h("li.missed", h("strong", `You missed ${INCIDENTS[type]} (${moment}). `), text),
      ),
      ...timeouts.slice(-TIMEOUTS_LISTED).map((timeout) => this.#timeout(timeout, lines)),
      ...(earlier > 0 ? [h("li", `Your stand-in also took ${counted(earlier, "earlier decision")}.`)] : []),
    ];
    return h(
      "div.bulletin",
      { role: "status" },
      items.length > 0 && [h("ul", { tabindex: 0 }, items), h("button", { onclick }, "Got it")],
    );
  }

  /**
   * @param {Envelope} timeout
   * @param {Line[]} lines
   */
  #timeout({ seq, event }, lines) {
    if (!this.#choices.has(seq) && isStandIns(event)) this.#lookUp(seq, event.command).catch(report);
    const moment = lines.findLast((line) => line.seq < seq)?.moment;
    const label = this.#choices.get(seq);
    return h(
      "li",
      h("strong", `You ran out of time${moment ? ` (${moment})` : ""}. `),
      label ? `Your stand-in chose: ${label}.` : "Your stand-in chose for you.",
    );
  }

  /**
   * The words for a choice are in the decision that offered it, which was open until the timeout just before.
   * @param {number} seq
   * @param {Command | null} command
   */
  async #lookUp(seq, command) {
    this.#choices.set(seq, undefined);
    const { decision } = await this.#feed.viewAt(seq - 2);
    const same = (/** @type {Command} */ action) =>
      JSON.stringify({ ...action, decision: undefined, hint: undefined }) === JSON.stringify(command);
    // A line-up of his own making is not among those offered, but the commentary reads it out.
    const told = this.#feed.lines.find((line) => line.seq > seq)?.text.replace(/\.$/, "");
    this.#choices.set(seq, decision?.actions.find(same)?.hint?.label ?? told);
    this.#redraw();
  }
}

/**
 * @param {Line[]} lines
 * @param {[number, number]} span
 */
function skipped(lines, span) {
  const [from, to] = span.map((seq) => lines.find((line) => line.seq === seq)?.moment ?? "the start");
  const when = from === to ? from : `${from} to ${to}`;
  return h("li.hurried", h("strong", `Some play was skipped (${when}), `), "to leave you time to decide.");
}

/**
 * A pause that runs out chooses nothing.
 * @param {MatchEvent} event
 * @returns {event is CommandAccepted}
 */
function isStandIns(event) {
  return event.type === "CommandAccepted" && event.by === "clock" && event.command?.type !== "continue";
}
