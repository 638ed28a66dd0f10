// Finds out what has happened to the viewer's matches while he was looking at something else.

import { isOwnAccount, signedIn } from "../api/account.js";
import { Refusal, get } from "../api/client.js";
import { bookmarkOf, bookmarks, keepBookmark, newBookmark } from "../match/playback/bookmark.js";
import { nameplate } from "../ui/nameplate.js";
import { recall } from "../wallet.js";
import { OPPONENT, SIDES, isVacant, pace, soon, wasCalledOff, whyCalledOff } from "../words.js";

const MOST_ASKED_AFTER = 10;
const REMATCH_MILLISECONDS = 30 * 60_000;

/** @type {Set<string | undefined>} tokens that the server has turned away, and that are not sent again */
const refused = new Set();

/**
 * The most pressing comes first.
 * @param {string} onScreen the id of a match that tells its own news
 */
export async function gatherNews(onScreen) {
  const followed = bookmarks()
    .filter((bookmark) => bookmark.id !== onScreen && mayHaveNews(bookmark))
    .slice(0, MOST_ASKED_AFTER)
    .map(({ id }) => id);
  const [timed, challenges] = await Promise.all([unseenTimedMatches(), challengeNews()]);
  const ids = new Set([...timed.filter((id) => id !== onScreen), ...followed]);
  return [...(await Promise.all([...ids].map(newsOf))).flatMap((news) => news ?? []), ...challenges];
}

/**
 * What a bookmark should keep of a match that is on screen.
 * @param {View} match
 */
export function standing(match) {
  const { id, you, seats, status, result } = match;
  if (!result) return you || recall(`match.${id}`) ? status : null;
  // An account hears of a rematch as a challenge.
  const asGuest = you && !seats[you].manager && !seats[OPPONENT[you]].ai;
  return asGuest && !wasCalledOff(match) ? status : null;
}

/**
 * @param {string} id
 * @param {Status | null} known
 */
export function markKnown(id, known) {
  keepBookmark({ ...(bookmarkOf(id) ?? newBookmark(id, Number.MAX_SAFE_INTEGER, true)), known });
}

/** @param {Bookmark} bookmark */
function mayHaveNews({ known, shown }) {
  return known === "waiting" || (known === "finished" && Date.now() - shown < REMATCH_MILLISECONDS);
}

/** A fixture, or a match that the account offered from another device, starts without having been seen here. */
async function unseenTimedMatches() {
  /** @type {Summary[]} */
  const playing = await ownList(`v1/matches?manager=me&status=playing&limit=${MOST_ASKED_AFTER}`);
  return playing
    .filter(({ clock, seats }) => clock && SIDES.some((side) => isOwnAccount(seats[side])))
    .map(({ id }) => id)
    .filter((id) => bookmarkOf(id)?.known !== "playing");
}

/** @returns {Promise<News[]>} */
async function challengeNews() {
  /** @type {View[]} */
  const challenges = await ownList("v1/managers/me/challenges");
  return challenges.map((match) => {
    const rival = match.seats[isOwnAccount(match.seats.home) ? "away" : "home"];
    const by = match.starts_by && soon(match.starts_by);
    return {
      match: match.id,
      headline: `Challenged${by ? `, until ${by}` : ""}`,
      text: [
        nameplate(rival, { linked: false }),
        ` challenges you. ${pace(match)}.`,
        by && ` Answer by ${by}.`,
      ],
      call: "Answer",
      known: null,
      challenge: true,
    };
  });
}

/**
 * @param {string} id
 * @returns {Promise<News | null>}
 */
async function newsOf(id) {
  /** @type {View | null} */
  const match = await ask(`v1/matches/${id}`, recall(`match.${id}`)?.token ?? signedIn()?.token);
  if (!match) markKnown(id, null);
  if (!match || match.status === "waiting") return null;
  if (!match.result) return started(match);
  if (bookmarkOf(id)?.known === "finished") return rematchNews(match);
  const [headline, text] = wasCalledOff(match)
    ? ["No match", `Your match is off. ${whyCalledOff(match)}`]
    : ["Match over", "Your match has been played."];
  return { match: id, headline, text, call: "See it", known: null };
}

/**
 * @param {View} match
 * @returns {News}
 */
function started(match) {
  const { id, you, seats, decision } = match;
  const against = you && [" against ", nameplate(seats[OPPONENT[you]], { linked: false })];
  const by = decision?.deadline && soon(decision.deadline);
  return {
    match: id,
    headline: by ? `Your turn, by ${by}` : "Your match has started",
    text: ["Your match", against, " has started. ", by ? `Decide by ${by}.` : `${pace(match)}.`],
    call: "Go to it",
    known: "playing",
  };
}

/**
 * @param {View} match
 * @returns {Promise<News | null>}
 */
async function rematchNews({ id, you, seats, rematch }) {
  /** @type {View | null} */
  const offer = rematch && (await ask(`v1/matches/${rematch}`));
  if (!you || offer?.status !== "waiting" || !isVacant(offer.seats[OPPONENT[you]])) return null;
  const text = [nameplate(seats[OPPONENT[you]], { linked: false }), " wants to play again."];
  return { match: id, headline: "Rematch offered", text, call: "Answer", known: null };
}

/** @param {string} path */
async function ownList(path) {
  const token = signedIn()?.token;
  return (token && (await ask(path, token))?.items) || [];
}

/**
 * Null if it is refused. Nobody asked for this news, so it is left to a screen to say what is wrong.
 * @param {string} path
 * @param {string} [token]
 */
async function ask(path, token) {
  try {
    return refused.has(token) ? null : await get(path, { token });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= 500) throw error;
    if (error.shutsOut) refused.add(token);
    return null;
  }
}
