// A list of matches.

import { matchLink } from "../addresses.js";
import { isOwnAccount } from "../api/account.js";
import { bookmarkOf } from "../match/playback/bookmark.js";
import { h } from "../ui/dom.js";
import { GrowingList } from "../ui/growing-list.js";
import { nameplate, provenance, withClub } from "../ui/nameplate.js";
import { recall } from "../wallet.js";
import { OPPONENT, SIDES, isVacant, kickOffTime, pace, spelledOut, wasCalledOff } from "../words.js";
import { stakes } from "./stakes.js";

/** @extends {GrowingList<Match>} */
export class MatchList extends GrowingList {
  /**
   * @param {Stage} stage
   * @param {() => void} redraw
   * @param {string} title
   * @param {string | null} none
   * @param {(most: number) => Promise<Page<Match>>} load
   */
  constructor({ rulesets }, redraw, title, none, load) {
    const rows = (/** @type {Match[]} */ matches) =>
      h(
        "ul.fixtures",
        matches.map((match) => row(match, rulesets)),
      );
    super({ title, none, rows }, load, redraw);
  }
}

/**
 * @param {Match} match
 * @param {RuleSet[]} rulesets
 */
function row(match, rulesets) {
  const game = rulesets.find((rules) => rules.id === match.ruleset)?.name;
  const due = match.status === "waiting" && match.kick_off && `Kick-off ${kickOffTime(match.kick_off)}`;
  const unseen = isAheadOfTheViewer(match);
  const facts = [
    game,
    match.visibility === "unlisted" && "Unlisted",
    due,
    !unseen && ending(match),
    match.status === "waiting" && pace(match),
    stakes(match) === "Rated" && "Rated",
  ];
  const winner = unseen ? null : match.result?.winner;
  const link = h(
    "a",
    { href: matchLink(match.id) },
    contender(match, "home", winner),
    h("span.result", unseen ? "v" : scoreline(match)),
    contender(match, "away", winner),
    h("small", provenance(match), facts.filter(Boolean).join(" · ")),
    h("span.call", unseen && match.result ? "Watch on" : invitation(match)),
  );
  return h("li", { key: match.id }, link);
}

/**
 * Whether its score or its result would give away what this browser has begun to show, and has not yet reached.
 * @param {Match} match
 */
function isAheadOfTheViewer(match) {
  const seen = bookmarkOf(match.id)?.seen;
  if (!seen || wasCalledOff(match)) return false;
  return match.result !== null || SIDES.some((side) => seen[side] !== match.score[side]);
}

/**
 * A match that was called off is of interest only to its own people.
 * @param {Match} match
 */
export function isWorthListing(match) {
  return !wasCalledOff(match);
}

/**
 * A view was asked for with a seat's token. A list's entry says only whose the seats are.
 * @param {Match | View} match
 */
export function isOwnTurn(match) {
  if ("you" in match && match.you) return match.decision !== null;
  return match.waiting_for.some((side) => !isVacant(match.seats[side]) && isOwnAccount(match.seats[side]));
}

/**
 * @param {Match} match
 * @param {Side} side
 * @param {Side | null | undefined} winner
 */
function contender({ seats }, side, winner) {
  const { team } = seats[side];
  return h(
    "span",
    { class: [`${side}-name`, winner === side && "winner"] },
    withClub(team && spelledOut(team), nameplate(seats[side], { linked: false })),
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
  if (isOwnTurn(match)) return match.status === "waiting" ? "Hand in" : "Your turn";
  if (seats.some((seat) => isOwnAccount(seat) && isVacant(seat))) return "Answer";
  if (recall(`match.${match.id}`)?.token || seats.some(isOwnAccount)) return "Go back";
  return seats.some(({ kind }) => kind === "open") ? "Join" : "Watch";
}
