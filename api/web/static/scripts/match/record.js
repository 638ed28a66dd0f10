// What can be done with a match on record: link to a moment, export it, verify it, or play on from it.

import { matchLink } from "../addresses.js";
import { getText, post } from "../api/client.js";
import { start } from "../api/seating.js";
import { verdictOn } from "../audit/verdict.js";
import { chosenSeats, seatChoice } from "../lobby/seat-choice.js";
import { perform } from "../ui/dialog.js";
import { h, render } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { share } from "../ui/share.js";
import { SIDES, spelledOut } from "../words.js";

export class RecordPanel {
  /** @type {Verification | null} */
  #verification = null;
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
  draw(table) {
    const { id, version } = table.view;
    const { parent, imported } = table.latest;
    const afterwards = [
      h("button.primary", { onclick: () => this.#playOn(table) }, "Play on from here"),
      h(
        "div.pairs",
        h("a.button", { href: `${this.#feed.path}/export`, download: true }, "Download"),
        h("button", { onclick: () => attempt(() => this.#verify()) }, "Verify"),
      ),
      h("div", { role: "status" }, this.#verification && verdictOn(this.#verification)),
    ];
    return h(
      "section.panel.stack",
      h("h2", "The record"),
      share("Link to this moment", matchLink(id, { at: String(version) })),
      parent && !imported && h("a", { href: matchLink(parent) }, "The match that this was forked from"),
      table.latest.result
        ? afterwards
        : h("p.note", "After full time you can download it, verify it and play on from it."),
    );
  }

  async #verify() {
    const { path, latest } = this.#feed;
    const exported = new Blob([await getText(`${path}/export`)]);
    this.#verification = await post(`v1/verifications?receipt=${latest.audit.receipt}`, exported);
    this.#redraw();
    document.querySelector(".verification")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Table} table */
  #playOn({ view, rules, names }) {
    const { events, lines, path } = this.#feed;
    const own = view.you ?? "home";
    const point = (/** @type {Side[]} */ people) =>
      forkPoint(events, view.version, people.length > 0 ? people : SIDES);
    const about = (/** @type {Side[]} */ people) => forkInWords(events, lines, point(people), names);
    const peopleIn = (/** @type {FormData} */ answer) =>
      SIDES.filter((side) => !String(answer.get(side)).startsWith("ai:"));
    const onchange = (/** @type {Event} */ event) => {
      const form = /** @type {HTMLFormElement} */ (/** @type {HTMLSelectElement} */ (event.target).form);
      render(/** @type {Element} */ (form.querySelector("output")), about(peopleIn(new FormData(form))));
    };
    return perform(
      "Play on from here",
      "Play on",
      (answer) =>
        start(`${path}/forks`, { at: point(peopleIn(answer)), nearest: true, seats: chosenSeats(answer) }),
      h("p", "A new match starts at your side’s nearest decision, with fresh dice. It is not rated."),
      h("output.fork-point", about([own])),
      h(
        "div.pairs",
        { onchange },
        SIDES.map((side) => seatChoice(rules, side, own)),
      ),
    );
  }
}

/**
 * @param {Envelope[]} events
 * @param {Line[]} lines
 * @param {number} at
 * @param {Pair<string>} names
 */
function forkInWords(events, lines, at, names) {
  const next = events.at(at)?.event;
  const line = lines.findLast(({ seq }) => seq <= at);
  const goals = (/** @type {Side} */ side) =>
    events.slice(0, at).filter(({ event }) => event.type === "GoalScored" && event.side === side).length;
  const choice =
    next?.type === "CommandAccepted" &&
    next.command &&
    `${spelledOut(next.command.type)}, for ${names[next.side]}. `;
  return [
    h("strong", `${line?.moment ?? "Before kick-off"}, at ${goals("home")}–${goals("away")}. `),
    choice,
    line && h("q", line.text),
  ];
}

/**
 * The event before the last decision that one of these sides took, or else before their first. From any later
 * one, the dice might finish the match without asking them anything.
 * @param {Envelope[]} events
 * @param {number} moment
 * @param {Side[]} sides
 */
function forkPoint(events, moment, sides) {
  const points = events
    .filter(({ event }) => event.type === "CommandAccepted" && sides.includes(event.side) && isAChoice(event))
    .map(({ seq }) => seq - 1);
  return points.findLast((point) => point <= moment) ?? points[0] ?? moment;
}

/** @param {CommandAccepted} event */
function isAChoice({ by, decision, command }) {
  const aside = ["continue", "delegate", "add_entropy"].includes(command?.type ?? "");
  return !aside && (by === "ai" || decision !== null);
}
