// The matches that the account is challenged to.

import { matchLink } from "../addresses.js";
import { isOwnAccount, signedIn } from "../api/account.js";
import { LONG_POLL_SECONDS, get, sleep } from "../api/client.js";
import { callOff, join } from "../api/seating.js";
import { h } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";
import { attempt } from "../ui/notices.js";
import { OPPONENT, kickOffTime, rating, spelledOut, timeLimits } from "../words.js";

const PAUSE_MILLISECONDS = 3000;
/** A declined challenge keeps its row this long, so that the next one does not move under the finger. */
const LINGER_MILLISECONDS = 4000;

export class Challenges {
  /** @type {View[]} */
  open = [];
  /** @type {View[]} the rows on show, among them those that were declined a moment ago */
  #rows = [];
  /** @type {Set<string>} */
  #declined = new Set();
  #stage;
  #redraw;

  /**
   * @param {Stage} stage
   * @param {() => void} redraw
   */
  constructor(stage, redraw) {
    this.#stage = stage;
    this.#redraw = redraw;
  }

  /** @param {number} [wait] seconds to wait for one, if there is none */
  async refresh(wait = 0) {
    const token = signedIn()?.token;
    if (!token) return;
    this.open = (
      await get(`v1/managers/me/challenges?wait=${wait}`, { token, signal: this.#stage.signal })
    ).items;
  }

  /** A tab that is out of sight does not hold a poll open, since a browser has only six connections to a host. */
  async follow() {
    while (signedIn() && !this.#stage.signal.aborted) {
      // The long poll waits only while there is no challenge at all.
      if (this.open.length > 0 || document.hidden) await sleep(PAUSE_MILLISECONDS);
      await this.refresh(this.open.length > 0 || document.hidden ? 0 : LONG_POLL_SECONDS);
      this.#redraw();
    }
  }

  draw() {
    const isOpen = (/** @type {View} */ { id }) => this.open.some((each) => each.id === id);
    const kept = this.#rows.filter((match) => isOpen(match) || this.#declined.has(match.id));
    this.#rows = [...kept, ...this.open.filter(({ id }) => !kept.some((each) => each.id === id))];
    const rows = this.#rows.map((match) => this.#row(match));
    return (
      rows.length > 0 &&
      h("section.panel.notable", { "aria-label": "Challenges" }, h("h2", "Challenges"), h("ul.entries", rows))
    );
  }

  /** @param {View} match */
  #row(match) {
    const { id, seats } = match;
    const side = isOwnAccount(seats.home) ? "home" : "away";
    const rules = this.#stage.rulesets.find((each) => each.id === match.ruleset);
    const [own, theirs] = [seats[side].team, seats[OPPONENT[side]].team];
    const mayChooseTeam = !own && !match.parent && rules?.packs.some(({ teams }) => teams.length > 0);
    const accept = () => (mayChooseTeam ? location.assign(matchLink(id)) : attempt(() => join(id, side)));
    const forget = () => {
      this.#declined.delete(id);
      this.#redraw();
    };
    const decline = () =>
      attempt(async () => {
        this.#declined.add(id);
        this.#redraw();
        try {
          await callOff(id, signedIn()?.token);
          await this.refresh();
        } catch (error) {
          forget();
          throw error;
        }
        sleep(LINGER_MILLISECONDS).then(forget);
      });
    const disabled = this.#declined.has(id);
    const terms = [
      rules?.name,
      own && `You have ${spelledOut(own)}`,
      theirs && `They have ${spelledOut(theirs)}`,
      match.kick_off && `Kick-off ${kickOffTime(match.kick_off)}`,
      rating(match),
    ];
    return h(
      "li",
      { key: id },
      h(
        "div",
        nameplate(seats[OPPONENT[side]]),
        h("small", terms.filter(Boolean).join(" · ")),
        h("small", timeLimits(match)),
      ),
      h(
        "div.row",
        h("button.primary", { onclick: accept, disabled }, mayChooseTeam ? "Choose a team" : "Accept"),
        h("button", { onclick: decline, disabled }, disabled ? "Declined" : "Decline"),
      ),
    );
  }
}
