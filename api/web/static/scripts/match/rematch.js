// At full time: offering to play again, and hearing the opponent's offer.

import { get, sleep } from "../api/client.js";
import { start } from "../api/seating.js";
import { h } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";
import { attempt } from "../ui/notices.js";
import { OPPONENT, isVacant, wasCalledOff } from "../words.js";

const FIRST_PAUSE_MILLISECONDS = 2000;
const LONGEST_PAUSE_MILLISECONDS = 30_000;

export class Rematch {
  /** @type {View | null} */
  #offered = null;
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

  /** No event announces an offer, so it asks, less and less often, until the rematch has started. */
  async listen() {
    const { latest, access } = this.#feed;
    if (!latest.you || wasCalledOff(latest) || latest.seats[OPPONENT[latest.you]].ai) return;
    let pause = FIRST_PAUSE_MILLISECONDS;
    while (!access.signal?.aborted && (this.#offered?.status ?? "waiting") === "waiting") {
      if (!document.hidden) {
        const { rematch } = await this.#feed.read("");
        const offered = rematch && (await get(`v1/matches/${rematch}`, { signal: access.signal }));
        this.#offered = offered && !wasCalledOff(offered) ? offered : null;
        this.#redraw();
        pause = Math.min(pause * 1.1, LONGEST_PAUSE_MILLISECONDS);
      }
      await sleep(pause);
    }
  }

  /** @param {Table} table */
  draw({ view, latest }) {
    if (!view.result || !latest.you) return null;
    const { path, access } = this.#feed;
    const onclick = () => attempt(() => start(`${path}/rematch`, {}, access));
    const [news, label] = this.#standing(latest, OPPONENT[latest.you]);
    return h(
      "section.panel.row.spread.rematch",
      h("p", { role: "status" }, news),
      h("button.primary", { onclick }, label),
    );
  }

  /**
   * @param {View} played
   * @param {Side} other the opponent's side in that match, and so the viewer's in the next
   * @returns {[Child, string]}
   */
  #standing(played, other) {
    if (!this.#offered) return ["Another, on the same terms, with the sides swapped?", "Play again"];
    if (isVacant(this.#offered.seats[other])) {
      return [[nameplate(played.seats[other]), " wants to play again."], "Play again"];
    }
    const waiting = this.#offered.status === "waiting";
    return [waiting ? "You have offered a rematch." : "This match has a rematch.", "Go to the rematch"];
  }
}
