// Starting and joining matches, and keeping the credentials that come back.

import { matchLink } from "../addresses.js";
import { keep, playerName, recall } from "../wallet.js";
import { post } from "./client.js";

/**
 * Creates a match or a fork, and goes to it.
 * @param {string} path
 * @param {{at?: number, [term: string]: unknown}} terms
 */
export async function start(path, terms) {
  /** @type {Created} */
  const { match, tokens, invites } = await post(path, terms, { token: recall("account")?.token });
  keep(`match.${match.id}`, { token: tokens.home ?? tokens.away, invites, since: Date.now() });
  // Two AIs have finished already, and a replay from the start does not give the result away.
  location.href = matchLink(match.id, match.result ? { at: String(terms.at ?? 1) } : undefined);
}

/**
 * @param {string} id
 * @param {Side} side
 * @param {string | null} invite
 */
export async function join(id, side, invite) {
  const body = { name: playerName(), invite };
  const { token } = await post(`v1/matches/${id}/seats/${side}`, body, { token: recall("account")?.token });
  keep(`match.${id}`, { invites: {}, since: Date.now(), ...recall(`match.${id}`), token });
  history.replaceState(null, "", matchLink(id));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
