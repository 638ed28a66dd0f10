// The viewer's own part in a competition: entering it, his next fixture, and leaving.

import { ownAccount } from "../account/entrance.js";
import { matchLink, revisit, signInLink } from "../addresses.js";
import { signedIn } from "../api/account.js";
import { randomText } from "../api/client.js";
import { sendCommand } from "../api/competitions.js";
import { serverNow } from "../api/server.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameField, submitted } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { OPPONENT, absentees, dayAndTime, kickOffTime, timeLimits } from "../words.js";
import { sideName } from "./entrants.js";
import { clubChoice } from "./founding/clubs.js";
import { ON_LEAVING } from "./organiser.js";
import { roundName } from "./words.js";

/** @param {CompetitionFeed} feed */
export function ownPlace(feed) {
  const { status, you, next_fixture: next, places_left: places } = feed.competition;
  const own = feed.entrant(you);
  if (feed.competition.you_were_removed)
    return h("p.panel.notable", "The organiser has removed you from this competition.");
  if (own && next) return nextFixture(feed, own, next);
  if (status === "running") return own && h("p.panel", restingPlace(feed, own));
  if (status !== "open") return null;
  if (own?.status === "entered" && feed.competition.entropy && !own.added_entropy) return shakeOffer(feed);
  if (own?.status === "entered") {
    return (
      !feed.organising && h("p.panel", "You have entered. The draw appears here when the organiser starts.")
    );
  }
  if (own || places > 0) return entryForm(feed, own);
  return h("p.panel", "No place is open. ", !signedIn() && signInOffer("If you were invited, "));
}

/** @param {CompetitionFeed} feed */
export function leaveButton(feed) {
  const { status, you } = feed.competition;
  const effect = status === "open" ? "You give up your place." : ON_LEAVING;
  const leave = async () =>
    (await ask("Withdraw?", "Withdraw", h("p", effect))) && feed.send({ type: "withdraw" });
  const possible = feed.entrant(you)?.status === "entered" && (status === "open" || status === "running");
  return possible && h("button", { onclick: () => attempt(leave) }, "Withdraw");
}

/**
 * @param {CompetitionFeed} feed
 * @param {Entrant} [kept] the place that he is invited to
 */
function entryForm(feed, kept) {
  const { id, entrants, entropy } = feed.competition;
  const enter = async (/** @type {FormData} */ answer) => {
    /** @type {CompetitionCommand} */
    const command = {
      type: "enter",
      team: String(answer.get("team") ?? "") || null,
      entropy: entropy ? randomText() : null,
    };
    if (signedIn()) return feed.send(command);
    await ownAccount();
    await sendCommand(id, command).finally(revisit);
  };
  const decline = () => attempt(() => feed.send({ type: "withdraw" }));
  return h(
    "form.panel.stack.notable",
    { onsubmit: submitted((answer) => attempt(() => enter(answer))), "aria-label": "Enter" },
    h("h2", kept ? "You are invited" : "Take a place"),
    h(
      "div.row.fields",
      !signedIn() && nameField(),
      !kept?.team && feed.clubs.length > 0 && clubChoice(feed.clubs, entrants),
      h("button.primary", "Enter"),
      kept && h("button", { type: "button", onclick: decline }, "Decline"),
    ),
    kept?.team &&
      h(
        "small",
        "The organiser chose your club, so a match against them is rated only if they have the same.",
      ),
    !signedIn() && h("small", "Entering opens an account in this name. ", signInOffer("If you have one, ")),
  );
}

/** @param {CompetitionFeed} feed */
function shakeOffer(feed) {
  const onclick = () => attempt(() => feed.send({ type: "add_entropy", entropy: randomText() }));
  return h(
    "section.panel.row.spread.call-to-act",
    h("p", "You have entered. Add some chance of your own, so that the host cannot have chosen the draw."),
    h("button.primary", { onclick }, "Shake the dice"),
  );
}

/** @param {string} condition */
function signInOffer(condition) {
  return [condition, h("a", { href: signInLink() }, "sign in"), "."];
}

/**
 * @param {CompetitionFeed} feed
 * @param {Entrant} own
 * @param {Fixture} fixture
 */
function nextFixture(feed, own, fixture) {
  const { match, round, deadline, kick_off: kickOff } = fixture;
  const side = fixture.home === own.id ? "home" : "away";
  const injured = own.injuries.map((injury) => ({ ...injury, reason: /** @type {const} */ ("injury") }));
  const out = match ? fixture.suspended[side] : [...own.bans, ...injured];
  const early = kickOff && Date.parse(kickOff) > serverNow();
  const call = early
    ? feed.clubs.length > 0
      ? "Your sheet and plan"
      : "Go to your match"
    : "Play your match";
  const wait =
    round > feed.competition.round ? "It starts when the round before it is over." : "It is about to start.";
  const due = deadline ? `Play it by ${dayAndTime(deadline)}, or a stand-in finishes it. ` : "";
  const limit = due + timeLimits({ clock: feed.competition.clock, starts_by: null }) || "It has no deadline.";
  return h(
    "section.panel.row.spread.call-to-act",
    { "aria-label": "Your next fixture", class: match && "notable" },
    h(
      "div",
      h("h2.eyebrow", `Your next fixture · ${roundName(feed.bracket, round)}`),
      h("p.opponent", side === "home" ? "At home to " : "Away to ", sideName(feed, fixture, OPPONENT[side])),
      kickOff && h("p", h("strong", "Kick-off: "), kickOffTime(kickOff)),
      !kickOff && h("p.note", match ? limit : wait),
      kickOff && deadline && h("p.note", limit),
      out.length > 0 && h("p", h("strong", "Out: "), absentees(out)),
    ),
    match && h("a.button.primary.large", { href: matchLink(match) }, call),
  );
}

/**
 * Why an entrant has no fixture to come, in a competition that goes on.
 * @param {CompetitionFeed} feed
 * @param {Entrant} own
 */
function restingPlace({ bracket }, own) {
  if (own.status !== "entered") return "You are no longer in this competition.";
  const ties = bracket.flatMap((round) => round.ties);
  const drawn = bracket[0]?.ties.every(({ home, away }) => home && away);
  if (drawn || ties.some(({ home, away }) => home === own.id || away === own.id))
    return "You have been knocked out.";
  return "You have played all your fixtures, and others are still playing theirs.";
}
