// Asking after the matches that this browser holds something of.

import { amend, recall } from "../wallet.js";
import { Refusal, get } from "./client.js";

/**
 * Notes in the stub whose seat it is and whether the match is over, so that neither need be asked twice.
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<View | null>} null if this server does not know the match, or no longer lets us into it
 */
export async function viewByStub(id, signal) {
  try {
    /** @type {View} */
    const view = await get(`v1/matches/${id}`, { token: recall(`match.${id}`)?.token, signal });
    const stub = recall(`match.${id}`);
    const manager = view.you ? view.seats[view.you].manager : (stub?.manager ?? null);
    if (stub) amend(id, { manager, over: view.result !== null });
    return view;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
