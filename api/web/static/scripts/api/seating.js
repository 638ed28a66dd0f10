// Starting, joining and calling off matches, and keeping the credentials that come back.

import { matchLink, revisit } from "../addresses.js";
import { bookmarkOf, keepBookmark, newBookmark } from "../match/playback/bookmark.js";
import { amend, recall } from "../wallet.js";
import { SIDES } from "../words.js";
import { isOwnAccount, playerName, signedIn } from "./account.js";
import { post } from "./client.js";

/**
 * Creates a match, a fork, a pairing or a rematch, and goes to it.
 * @param {string} path
 * @param {{at?: number, [term: string]: unknown}} terms
 * @param {import("./client.js").Options} [access]
 */
export async function start(path, terms, access = { token: signedIn()?.token }) {
  /** @type {Created} */
  const { match, tokens, invites, creator_token: creator } = await post(path, terms, access);
  for (const side of SIDES) {
    const [token, code] = [tokens[side], invites[side]];
    if (token) keepSeat(match, side, token);
    if (code) keepInvitation(match, side, code);
  }
  if (creator) amend(match.id, { creator, manager: null });
  // Two AIs have finished already, and a replay from the start does not give the result away.
  if (match.result && !bookmarkOf(match.id)) keepBookmark(newBookmark(match.id, terms.at ?? 1, true));
  location.href = matchLink(match.id);
}

/**
 * @param {string} id
 * @param {Side} side
 * @param {{invite?: string | null, team?: unknown}} [choices]
 */
export async function join(id, side, choices) {
  const body = { name: playerName(), ...choices };
  const { match, token } = await post(`v1/matches/${id}/seats/${side}`, body, { token: signedIn()?.token });
  keepSeat(match, side, token);
  // Going back should not lead to an invitation that has been used.
  history[location.href.startsWith(matchLink(id)) ? "replaceState" : "pushState"](null, "", matchLink(id));
  revisit();
}

/**
 * Unlike a resignation, it is refused once the match has started, so it can never be a defeat.
 * @param {string} id
 * @param {string | undefined} token
 */
export function callOff(id, token) {
  return post(`v1/matches/${id}/cancellation`, {}, { token });
}

/**
 * @param {View} match
 * @param {Side} side
 * @param {string | undefined} token
 */
export async function inviteAgain(match, side, token) {
  const { invite } = await post(`v1/matches/${match.id}/seats/${side}/invite`, {}, { token });
  keepInvitation(match, side, invite);
}

/**
 * An account's seat is played with the device's token, so that revoking that token shuts the device out.
 * @param {View} match
 * @param {Side} side
 * @param {string} token
 */
function keepSeat({ id, seats }, side, token) {
  if (!isOwnAccount(seats[side])) amend(id, { token, manager: seats[side].manager });
}

/**
 * @param {View} match
 * @param {Side} side
 * @param {string} code
 */
function keepInvitation({ id }, side, code) {
  const stub = recall(`match.${id}`) ?? { invites: {}, manager: signedIn()?.id };
  amend(id, { ...stub, invites: { ...stub.invites, [side]: code } });
}
