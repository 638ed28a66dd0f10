// Each game's table, a page at a time, always with the player's own row.

import { signedIn } from "../api/account.js";
import { get, withQuery } from "../api/client.js";
import { h } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";
import { attempt } from "../ui/notices.js";

const PAGE = 10;
const COLUMNS = /** @type {const} */ (["played", "won", "drawn", "lost"]);

/** @typedef {Page<Standing>["next"]} Cursor */
/** @typedef {{rules: RuleSet, trail: Cursor[], page: Page<Standing>}} League `trail` leads to the page on show */

export class Standings {
  /** @type {Standing[]} */
  #own = [];
  /** @type {League[]} */
  #leagues;
  #signal;
  #redraw;

  /**
   * @param {Stage} stage
   * @param {() => void} redraw
   */
  constructor({ rulesets, signal }, redraw) {
    this.#leagues = rulesets.map((rules) => ({ rules, trail: [], page: { items: [], next: null } }));
    this.#signal = signal;
    this.#redraw = redraw;
  }

  async refresh() {
    const account = signedIn();
    const [profile] = await Promise.all([
      account && get(`v1/managers/${account.id}`, { signal: this.#signal }),
      ...this.#leagues.map((league) => this.#load(league)),
    ]);
    this.#own = profile?.standings ?? [];
  }

  draw() {
    const tables = this.#leagues.map((league) => league.page.items.length > 0 && this.#table(league));
    const none = h("p.note", "No rated match yet. One counts when both managers are accounts or AIs.");
    return h("section.panel.stack", h("h2", "Standings"), tables.some(Boolean) ? tables : none);
  }

  /** @param {League} league */
  async #load(league) {
    const { rules, trail } = league;
    const path = withQuery("v1/standings", { ruleset: rules.id, limit: PAGE, cursor: trail.at(-1) });
    const page = await get(path, { signal: this.#signal });
    if (trail === league.trail) league.page = page;
  }

  /** @param {League} league */
  #table(league) {
    const { rules, trail, page } = league;
    const own = this.#own.find(({ ruleset }) => ruleset === rules.id);
    const elsewhere = own && !page.items.some(({ manager }) => manager === own.manager);
    const shown = elsewhere
      ? [...page.items, own].sort((one, other) => Number(one.rank) - Number(other.rank))
      : page.items;
    const headings = COLUMNS.map((title) => h("th", h("abbr", { title }, title[0].toUpperCase())));
    const turn = (/** @type {string} */ label, /** @type {Cursor[] | false} */ to) => {
      const onclick = () =>
        to && attempt(() => this.#load(Object.assign(league, { trail: to })).then(this.#redraw));
      return h("button", { onclick, "aria-disabled": !to }, label);
    };
    return h(
      "section.stack",
      { "aria-label": `${rules.name} standings` },
      h(
        "table.standings",
        h("caption.eyebrow", rules.name),
        h(
          "thead",
          h(
            "tr",
            h("th", h("abbr", { title: "rank" }, "#")),
            h("th", "Manager"),
            headings,
            h("th", "Rating"),
          ),
        ),
        h("tbody", shown.map(row)),
      ),
      (trail.length > 0 || page.next !== null) &&
        h(
          "div.row.spread",
          turn("Previous", trail.length > 0 && trail.slice(0, -1)),
          turn("Next", page.next !== null && [...trail, page.next]),
        ),
    );
  }
}

/** @param {Standing} standing */
function row(standing) {
  const own = standing.manager === signedIn()?.id;
  return h(
    "tr",
    { class: own && "own" },
    h("td", standing.rank),
    h("th", { scope: "row" }, nameplate(standing), own && [" ", h("span.chip", "You")]),
    COLUMNS.map((column) => h("td", standing[column])),
    h("td", h("strong", Math.round(standing.elo))),
  );
}
