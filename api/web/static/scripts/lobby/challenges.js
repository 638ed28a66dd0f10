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

export class Challenges {
  /** @type {View[]} */
  open = [];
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
    const rows = this.open.map((match) => this.#row(match));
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
    const decline = () =>
      attempt(async () => {
        await callOff(id, signedIn()?.token);
        await this.refresh();
        this.#redraw();
      });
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
        h("button.primary", { onclick: accept }, mayChooseTeam ? "Choose a team" : "Accept"),
        h("button", { onclick: decline }, "Decline"),
      ),
    );
  }
}
