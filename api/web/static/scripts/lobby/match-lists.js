// The player's own unfinished matches, and everybody's open, live and finished ones.

import { matchLink } from "../addresses.js";
import { Refusal, get } from "../api/client.js";
import { h } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { ownMatches, recall } from "../wallet.js";
import { SIDES, seatName, spelledOut } from "../words.js";

const PAGE = 5;
const OWN_MATCHES_CHECKED = 20;
const LARGEST_PAGE = 1000;

/** @typedef {{status: Status, title: string, none: string, limit: number, page: Page<Summary>}} List */

export class MatchLists {
  /** @type {View[]} */
  #own = [];
  #unfinished = ownMatches().slice(0, OWN_MATCHES_CHECKED);
  #lists = [
    list("waiting", "Open", "Nobody is waiting for an opponent."),
    list("playing", "Live", "No match is being played."),
    list("finished", "Finished", "No match has finished yet."),
  ];
  #rulesets;
  #signal;
  #redraw;

  /**
   * @param {RuleSet[]} rulesets
   * @param {AbortSignal} signal
   * @param {() => void} redraw
   */
  constructor(rulesets, signal, redraw) {
    this.#rulesets = rulesets;
    this.#signal = signal;
    this.#redraw = redraw;
  }

  async refresh() {
    const own = Promise.all(this.#unfinished.map((id) => this.#ownView(id)));
    const [views] = await Promise.all([own, ...this.#lists.map((each) => this.#load(each))]);
    this.#own = views.flatMap((view) => (view && !view.result ? [view] : []));
    this.#unfinished = this.#own.map(({ id }) => id);
  }

  draw() {
    const own = this.#own.map((view) => this.#row(view, view.decision ? "Your turn" : "Go back"));
    return [
      own.length > 0 && h("section.panel", h("h2", "Your matches"), h("ul.fixtures", own)),
      h(
        "section.panel.stack",
        h("h2", "Matches"),
        this.#lists.map((each) => this.#list(each)),
      ),
    ];
  }

  /** @param {List} list */
  async #load(list) {
    list.page = await get(`v1/matches?status=${list.status}&limit=${list.limit}`, { signal: this.#signal });
  }

  /**
   * Null for a match that this server does not know, or no longer lets us into.
   * @param {string} id
   * @returns {Promise<View | null>}
   */
  async #ownView(id) {
    try {
      return await get(`v1/matches/${id}`, { token: recall(`match.${id}`)?.token, signal: this.#signal });
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }

  /** @param {List} list */
  #list(list) {
    const onclick = () => {
      list.limit = Math.min(list.limit * 4, LARGEST_PAGE);
      this.#load(list).then(this.#redraw, report);
    };
    const rows = list.page.items.map((match) => this.#row(match, invitation(match)));
    return h(
      "section",
      { "aria-label": list.title },
      h("h3.eyebrow", list.title),
      rows.length > 0 ? h("ul.fixtures", rows) : h("p.note", list.none),
      list.page.next !== null && list.limit < LARGEST_PAGE && h("button.quiet", { onclick }, "Show more"),
    );
  }

  /**
   * @param {Summary} match
   * @param {string} call what following the link will do
   */
  #row({ id, ruleset, status, seats, score }, call) {
    const link = h(
      "a",
      { href: matchLink(id) },
      h("span.home-name", contender(seats.home)),
      h("span.result", status === "waiting" ? "v" : `${score.home}–${score.away}`),
      h("span.away-name", contender(seats.away)),
      h("small", this.#rulesets.find((rules) => rules.id === ruleset)?.name),
      h("span.call", call),
    );
    return h("li", { key: id }, link);
  }
}

/**
 * @param {Status} status
 * @param {string} title
 * @param {string} none
 * @returns {List}
 */
function list(status, title, none) {
  return { status, title, none, limit: PAGE, page: { items: [], next: null } };
}

/** @param {Seat} seat */
function contender(seat) {
  return seat.team ? `${seatName(seat)} (${spelledOut(seat.team)})` : seatName(seat);
}

/** @param {Summary} match */
function invitation({ id, status, seats }) {
  if (status === "finished") return "Replay";
  if (recall(`match.${id}`)?.token) return "Go back";
  return SIDES.some((side) => seats[side].kind === "open") ? "Join" : "Watch";
}
