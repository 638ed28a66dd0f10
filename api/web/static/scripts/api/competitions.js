// Founding a competition, and sending it commands.

import { signedIn } from "./account.js";
import { get, post, randomText } from "./client.js";

/**
 * @param {Account} organiser
 * @param {{entrants: object[], [term: string]: unknown}} terms
 * @param {{team: unknown} | null} own the organiser's own place, if he plays
 * @returns {Promise<string>} its id
 */
export async function found(organiser, terms, own) {
  const entrants = [...(own ? [{ manager: organiser.id, ...own }] : []), ...terms.entrants];
  const { id } = await post("v1/competitions", { ...terms, entrants }, { token: organiser.token });
  if (own) await sendCommand(id, { type: "enter", entropy: terms.entropy ? randomText() : null });
  return id;
}

/**
 * @param {string} id
 * @param {CompetitionCommand} command
 * @returns {Promise<Competition>}
 */
export function sendCommand(id, command) {
  return post(`v1/competitions/${id}/commands`, command, { token: signedIn()?.token });
}

/**
 * None, in a game whose players are drafted.
 * @param {RuleSet} rules
 * @param {string} [pack] its id
 * @returns {Promise<Club[]>}
 */
export async function clubsOf({ packs: [usual] }, pack = usual.id) {
  return usual.teams.length > 0 ? (await get(`v1/packs/${pack}`)).teams : [];
}
