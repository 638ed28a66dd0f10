// A list of matches that grows on request.

import { matchLink } from "../addresses.js";
import { isOwnAccount } from "../api/account.js";
import { h } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";
import { report } from "../ui/notices.js";
import { recall } from "../wallet.js";
import { OPPONENT, SIDES, isVacant, rating, spelledOut, wasCalledOff } from "../words.js";

const AT_FIRST = 5;

export class MatchList {
  /** @type {Page<Match>} */
  #page = { items: [], next: null };
  #most = AT_FIRST;
  #rulesets;
  #redraw;
  #title;
  #none;
  #load;

  /**
   * @param {Stage} stage
   * @param {() => void} redraw
   * @param {string} title
   * @param {string | null} none what to say if it is empty; with null, an empty list is not shown
   * @param {(most: number) => Promise<Page<Match>>} load
   */
  constructor({ rulesets }, redraw, title, none, load) {
    this.#rulesets = rulesets;
    this.#redraw = redraw;
    this.#title = title;
    this.#none = none;
    this.#load = load;
  }

  async refresh() {
    const most = this.#most;
    const page = await this.#load(most);
    if (most === this.#most) this.#page = page;
  }

  draw() {
    const onclick = () => {
      this.#most *= 4;
      this.refresh().then(this.#redraw, report);
    };
    const rows = this.#page.items.map((match) => this.#row(match));
    if (rows.length === 0 && this.#none === null) return null;
    return h(
      "section",
      { "aria-label": this.#title },
      h("h3.eyebrow", this.#title),
      rows.length > 0 ? h("ul.fixtures", rows) : h("p.note", this.#none),
      this.#page.next !== null && h("button.quiet", { onclick }, "Show more"),
    );
  }

  /** @param {Match} match */
  #row(match) {
    const game = this.#rulesets.find((rules) => rules.id === match.ruleset)?.name;
    const facts = [game, match.visibility === "unlisted" && "Unlisted", ending(match), rating(match)];
    const link = h(
      "a",
      { href: matchLink(match.id) },
      contender(match, "home"),
      h("span.result", scoreline(match)),
      contender(match, "away"),
      h("small", (wasCalledOff(match) ? facts.slice(0, -1) : facts).filter(Boolean).join(" · ")),
      h("span.call", invitation(match)),
    );
    return h("li", { key: match.id }, link);
  }
}

/**
 * A view was asked for with a seat's token. A list's entry says only whose the seats are.
 * @param {Match | View} match
 */
export function isOwnTurn(match) {
  if ("you" in match && match.you) return match.decision !== null;
  return match.status === "playing" && match.waiting_for.some((side) => isOwnAccount(match.seats[side]));
}

/**
 * @param {Match} match
 * @param {Side} side
 */
function contender({ seats, result }, side) {
  const { team } = seats[side];
  return h(
    "span",
    { class: [`${side}-name`, result?.winner === side && "winner"] },
    nameplate(seats[side], { linked: false }),
    team && ` (${spelledOut(team)})`,
  );
}

/**
 * The score of a match that was not played out could show its loser ahead.
 * @param {Match} match
 */
function scoreline({ status, score, result }) {
  if (status === "waiting") return "v";
  if (!result || result.reason === "full_time") return `${score.home}–${score.away}`;
  return result.winner ? { home: "W–L", away: "L–W" }[result.winner] : "–";
}

/** @param {Match} match */
function ending(match) {
  const { result, score } = match;
  if (result?.shoot_out) return `${result.shoot_out.home}–${result.shoot_out.away} on penalties`;
  if (!result || result.reason === "full_time") return null;
  if (wasCalledOff(match)) return "Called off";
  const deed = result.reason === "resignation" ? "resigned" : "forfeited";
  const how = result.winner ? `${spelledOut(OPPONENT[result.winner])} ${deed}` : "Abandoned";
  return `${how} at ${score.home}–${score.away}`;
}

/**
 * What following the link will do.
 * @param {Match} match
 */
function invitation(match) {
  const seats = SIDES.map((side) => match.seats[side]);
  if (match.result) return wasCalledOff(match) ? "" : "Replay";
  if (isOwnTurn(match)) return "Your turn";
  if (seats.some((seat) => isOwnAccount(seat) && isVacant(seat))) return "Answer";
  if (recall(`match.${match.id}`)?.token || seats.some(isOwnAccount)) return "Go back";
  return seats.some(({ kind }) => kind === "open") ? "Join" : "Watch";
}
