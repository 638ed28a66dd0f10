// Before the match: seats to take, links to pass on, and calling it off.

import { matchLink, signInLink } from "../addresses.js";
import { isOwnAccount, signedIn } from "../api/account.js";
import { getPages } from "../api/client.js";
import { callOff, inviteAgain, join } from "../api/seating.js";
import { Seekers } from "../lobby/seekers.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, nameField, select, submitted } from "../ui/fields.js";
import { keepFresh } from "../ui/growing-list.js";
import { badge } from "../ui/nameplate.js";
import { announce, attempt, isAttempting, report } from "../ui/notices.js";
import { share } from "../ui/share.js";
import { recall } from "../wallet.js";
import { SIDES, isVacant, kickOffTime, timeLimits, whyCalledOff } from "../words.js";

export class WaitingRoom {
  /** Whether the account created the match. Only its own list says so, if it took no seat. */
  #createdByAccount = false;
  #wantsSeat;
  #seekers;
  #feed;
  #address;
  #redraw;

  /**
   * @param {Stage} stage
   * @param {import("./feed.js").Feed} feed
   * @param {import("../addresses.js").MatchAddress} address
   * @param {() => void} redraw
   */
  constructor(stage, feed, address, redraw) {
    this.#feed = feed;
    this.#address = address;
    this.#redraw = redraw;
    const { you, status } = feed.latest;
    this.#wantsSeat = !you && !this.#hostsIt() && (address.side !== null || this.#canJoin());
    this.#seekers = new Seekers(stage, (id) => this.#leaveFor(id));
    if (this.#isSeeking()) this.#watchSeekers(stage.signal).catch(report);
    if (status === "waiting" && !you && signedIn()) this.#askWhoCreatedIt().catch(report);
    this.noticeLostSeat();
  }

  /** One who came for a seat is told when it has gone. While he is joining, the server's answer tells him. */
  noticeLostSeat() {
    const { latest } = this.#feed;
    if (!this.#wantsSeat || latest.you || SIDES.some((side) => isVacant(latest.seats[side]))) return;
    this.#wantsSeat = false;
    if (isAttempting()) return;
    announce("refusal", "Somebody else took the seat first. Stay and watch, or find another in the lobby.");
  }

  /** Any link to a match that had a seat to take may have been sent as an offer of it. */
  spectatorsNote() {
    const { latest, events } = this.#feed;
    const joined = events.some(({ event }) => event.type === "SeatTaken");
    return (
      !latest.you && !latest.result && joined && h("p.waiting", "Both seats are taken, so you are watching.")
    );
  }

  /** @param {Table} table */
  draw(table) {
    const { latest, rules } = table;
    if (latest.result) return calledOff(latest);
    const vacant = SIDES.filter((side) => isVacant(latest.seats[side]));
    const challenged = !latest.you && vacant.some((side) => isOwnAccount(latest.seats[side]));
    const onclick = () => this.#callOff(challenged);
    return h(
      "section.panel.stack.waiting-room",
      h("h2", challenged ? "You are challenged" : "Waiting for kick-off"),
      latest.kick_off && h("p.kick-off-time", kickOffTime(latest.kick_off)),
      h(
        "p.note",
        latest.kick_off
          ? atKickOff(latest)
          : `${rules.description} It starts as soon as both seats are taken.`,
        " ",
        timeLimits(latest),
      ),
      vacant.map((side) => (this.#mayTake(side) ? this.#joinForm(table, side) : this.#vacancy(side))),
      this.#canJoin() && !signedIn() && signInOffer(latest),
      this.#isSeeking() && this.#seekers.draw("Others are waiting, on terms of their own"),
      vacant.length > 0 &&
        (challenged || this.#hostsIt()) &&
        h("button.quiet", { onclick }, challenged ? "Decline" : "Call the match off"),
    );
  }

  async #askWhoCreatedIt() {
    const { items } = await getPages("v1/matches?manager=me&status=waiting", Infinity, this.#feed.access);
    this.#createdByAccount = items.some(({ id }) => id === this.#address.id);
    if (this.#createdByAccount) this.#wantsSeat = false;
    this.#redraw();
  }

  #isSeeking() {
    const { you, result, seats } = this.#feed.latest;
    return you !== null && !result && SIDES.some((side) => seats[side].kind === "open");
  }

  /** @param {AbortSignal} signal */
  async #watchSeekers(signal) {
    const refresh = async () => {
      if (this.#isSeeking()) await this.#seekers.refresh().then(this.#redraw);
    };
    await refresh();
    await keepFresh(refresh, signal);
  }

  /** @param {string} id somebody else's match */
  async #leaveFor(id) {
    if (!(await ask("Call yours off, and go to theirs?", "Go to theirs"))) return;
    await attempt(async () => {
      await callOff(this.#address.id, this.#hostToken());
      location.assign(matchLink(id));
    });
  }

  #hostsIt() {
    const { id, you } = this.#feed.latest;
    return Boolean(you || this.#createdByAccount || recall(`match.${id}`)?.creator);
  }

  #hostToken() {
    const { id, you } = this.#feed.latest;
    return (!you && recall(`match.${id}`)?.creator) || this.#feed.access.token;
  }

  #canJoin() {
    return SIDES.some((side) => this.#mayTake(side));
  }

  /** @param {Side} side */
  #mayTake(side) {
    const { you, seats } = this.#feed.latest;
    const seat = seats[side];
    if (you || !isVacant(seat)) return false;
    return seat.manager ? isOwnAccount(seat) : seat.kind === "open" || Boolean(this.#invite(side));
  }

  /** @param {Side} side */
  #invite(side) {
    return this.#address.side === side ? this.#address.invite : null;
  }

  /** @param {boolean} challenged */
  async #callOff(challenged) {
    const [question, yes] = challenged
      ? ["Decline the challenge?", "Decline"]
      : ["Call the match off?", "Call it off"];
    if (await ask(question, yes)) attempt(() => callOff(this.#address.id, this.#hostToken()));
  }

  /**
   * @param {Table} table
   * @param {Side} side
   */
  #joinForm({ latest, pack }, side) {
    const { teams = [] } = /** @type {Partial<ChartPack>} */ (pack);
    const onsubmit = submitted((answer) =>
      attempt(() => join(latest.id, side, { invite: this.#invite(side), team: answer.get("team") })),
    );
    const taken = SIDES.map((each) => latest.seats[each].team);
    const initial = teams.filter(({ id }) => !taken.includes(id))[side === "away" && !taken[0] ? 1 : 0]?.id;
    const choice = select(
      teams.map(({ id, name }) => [id, name]),
      { name: "team", initial },
    );
    return h(
      "form.row",
      { onsubmit },
      !signedIn() && nameField(),
      teams.length > 0 && !latest.seats[side].team && !latest.parent && field("Your team", choice),
      h("button.primary", `Take the ${side} seat`),
    );
  }

  /** @param {Side} side */
  #vacancy(side) {
    const { latest } = this.#feed;
    const { id, seats } = latest;
    if (seats[side].kind === "open")
      return share(`Anyone with this link can take the ${side} seat`, matchLink(id, { side }));
    if (seats[side].manager) {
      const signIn = [" If that is you, ", h("a", { href: signInLink() }, "sign in"), "."];
      return h(
        "p",
        `The ${side} seat is kept for `,
        badge(seats[side]),
        ".",
        !this.#hostsIt() && !signedIn() && signIn,
      );
    }
    const code = recall(`match.${id}`)?.invites[side];
    const onclick = () => attempt(() => inviteAgain(latest, side, this.#hostToken()).then(this.#redraw));
    const advice = this.#hostsIt()
      ? "This browser does not have its code."
      : "If you were sent one, its link was cut short. Ask for the whole link again.";
    return h(
      "div.stack",
      code
        ? share(`Invitation to the ${side} seat`, matchLink(id, { side, invite: code }))
        : h("p", `The ${side} seat is kept for somebody with an invitation. ${advice}`),
      this.#hostsIt() &&
        h(
          "div.row",
          h("button", { onclick }, "Make a new invitation"),
          h("small", "The old one stops working."),
        ),
    );
  }
}

/** @param {View} match */
function atKickOff({ play, seats, competition }) {
  const otherwise = competition
    ? "Whoever hands in nothing keeps their last team sheet and plan."
    : "A stand-in picks the team of whoever hands in nothing.";
  const how =
    play === "by_mail"
      ? `It is played at that time, and you need not be here. ${otherwise}`
      : "The match opens at that time.";
  return SIDES.some((side) => isVacant(seats[side]))
    ? `${how} It is called off if a seat is still empty.`
    : how;
}

/** @param {View} match */
function calledOff(match) {
  return h(
    "section.panel.stack.waiting-room",
    h("h2", "No match"),
    h("p", whyCalledOff(match)),
    h("a.button.primary", { href: "#/" }, "Back to the lobby"),
  );
}

/** @param {View} match */
function signInOffer({ rated }) {
  const why = rated ? "To have it rated, " : "To play it from any device, ";
  return h("p.note", why, h("a", { href: signInLink() }, "sign in or open an account"), " first.");
}
