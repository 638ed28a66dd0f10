// What can be done with a match on record: link to a moment, export it, verify it, or play on from it.

import { matchLink } from "../addresses.js";
import { getText, post } from "../api/client.js";
import { start } from "../api/seating.js";
import { chosenSeats, seatChoice } from "../lobby/seat-choice.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { share } from "../ui/share.js";
import { SIDES } from "../words.js";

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
      h("button.primary", { onclick: () => attempt(() => this.#playOn(table)) }, "Play on from here"),
      h(
        "div.pairs",
        h("a.button", { href: `${this.#feed.path}/export`, download: true }, "Download"),
        h("button", { onclick: () => attempt(() => this.#verify()) }, "Verify"),
      ),
      h("div", { role: "status" }, this.#verification && findings(this.#verification)),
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
    const exported = await getText(`${path}/export`);
    this.#verification = await post(`v1/verifications?receipt=${latest.audit.receipt}`, exported);
    this.#redraw();
  }

  /** @param {Table} table */
  async #playOn({ view, rules }) {
    const answer = await ask(
      "Play on from here",
      "Play on",
      h(
        "p",
        "A new match starts from your side’s last decision before this moment, with fresh dice. It is not rated.",
      ),
      h(
        "div.pairs",
        SIDES.map((side) => seatChoice(rules, side, view.you ?? "home")),
      ),
    );
    if (!answer) return;
    const seats = chosenSeats(answer);
    const people = SIDES.filter((side) => !("ai" in seats[side]));
    const at = forkPoint(this.#feed.events, view.version, people.length > 0 ? people : SIDES);
    await start(`${this.#feed.path}/forks`, { at, nearest: true, seats });
  }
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

/** @param {Verification} verification */
function findings({ events, first_mismatch: mismatch, findings: found }) {
  if (mismatch) {
    const where = mismatch.seq === null ? "" : ` at event ${mismatch.seq}`;
    return h("p.verification.failed", h("strong", `It does not verify${where}. `), mismatch.detail);
  }
  if (found?.origin !== "signed") {
    return h(
      "p.verification.unchecked",
      h("strong", "Origin unchecked. "),
      `All ${events} events follow from the seed and the rules, but this server did not sign them. `,
      "Anybody could have made this match.",
    );
  }
  return h(
    "p.verification",
    h("strong", "Verified. "),
    `All ${events} events follow from the seed and the rules. That is this server’s word: to check for yourself, `,
    "download the match and run ",
    h("code", "touchline verify"),
    ", which can also check who signed it.",
  );
}
