// The player's matches: the account's, which the server lists, and those that only this browser can get into.

import { isOwnAccount, signedIn } from "../api/account.js";
import { getPages } from "../api/client.js";
import { viewByStub } from "../api/stubs.js";
import { h } from "../ui/dom.js";
import { recall, stubs } from "../wallet.js";
import { isVacant } from "../words.js";
import { MatchList, isOwnTurn } from "./match-list.js";

export class OwnMatches {
  /** @type {(Summary | View)[]} */
  unfinished = [];
  /**
   * What is not worth asking for twice: a finished match, or null for one that the server refused.
   * @type {Map<string, View | null>}
   */
  #settled = new Map();
  #lists;
  #signal;

  /**
   * @param {Stage} stage
   * @param {() => void} redraw
   */
  constructor(stage, redraw) {
    this.#signal = stage.signal;
    const underWay = () => this.unfinished.filter((match) => !isOwnTurn(match) && !isChallenge(match));
    this.#lists = [
      // A match that waits for the player is never hidden behind "Show more".
      new MatchList(stage, redraw, "Waiting for you", null, async () =>
        first(this.unfinished.filter(isOwnTurn), Infinity),
      ),
      new MatchList(stage, redraw, "Waiting for others", null, async (most) => first(underWay(), most)),
      new MatchList(stage, redraw, "Your results", null, (most) => this.#finished(most)),
    ];
  }

  async refresh() {
    const [held, ...listed] = await Promise.all([
      this.#views(guestStubs().filter(({ over }) => !over)),
      this.#listed("waiting", Infinity),
      this.#listed("playing", Infinity),
    ]);
    this.unfinished = newestFirst([...listed.flat(), ...held.filter(({ result }) => !result)]);
    await Promise.all(this.#lists.map((list) => list.refresh()));
  }

  draw() {
    const lists = this.#lists.map((list) => list.draw());
    return lists.some(Boolean) && h("section.panel.stack", h("h2", "Your matches"), lists);
  }

  /** @param {number} most */
  async #finished(most) {
    const over = guestStubs().filter(({ id, over }) => over && this.#settled.get(id) !== null);
    const found = await Promise.all([
      this.#listed("finished", most + 1),
      this.#views(over.slice(0, most + 1)),
    ]);
    return first(newestFirst(found.flat()), most);
  }

  /**
   * @param {Status} status
   * @param {number} most
   * @returns {Promise<Summary[]>}
   */
  async #listed(status, most) {
    const token = signedIn()?.token;
    if (!token) return [];
    return (await getPages(`v1/matches?manager=me&status=${status}`, most, { token, signal: this.#signal }))
      .items;
  }

  /** @param {{id: string}[]} wanted */
  async #views(wanted) {
    const views = wanted.map(async ({ id }) => {
      if (this.#settled.has(id)) return this.#settled.get(id) ?? [];
      const view = await viewByStub(id, this.#signal);
      if (!view || view.result) this.#settled.set(id, view);
      return view ?? [];
    });
    return (await Promise.all(views)).flat();
  }
}

function guestStubs() {
  const account = signedIn();
  return stubs().filter(({ manager }) => !account || manager !== account.id);
}

/**
 * Challenges have a panel of their own.
 * @param {Match} match
 */
function isChallenge({ status, seats, waiting_for: awaited }) {
  return status === "waiting" && awaited.some((side) => isVacant(seats[side]) && isOwnAccount(seats[side]));
}

/**
 * Each match once.
 * @param {(Summary | View)[]} matches
 */
function newestFirst(matches) {
  const time = (/** @type {Summary | View} */ match) =>
    "created" in match ? Date.parse(match.created) : (recall(`match.${match.id}`)?.since ?? 0);
  return [...new Map(matches.map((match) => [match.id, match])).values()].sort(
    (one, other) => time(other) - time(one),
  );
}

/**
 * @param {Match[]} matches
 * @param {number} most
 * @returns {Page<Match>}
 */
function first(matches, most) {
  return { items: matches.slice(0, most), next: matches.length > most ? most : null };
}
