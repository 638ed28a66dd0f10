// Every address is a fragment, which a browser never sends, so invitation codes stay out of servers' logs.

/** @typedef {{id: string, at: number | null, side: string | null, invite: string | null}} MatchAddress */

/**
 * `#/matches/ID?at=3` is in the section `matches`. The lobby's section is empty.
 * @param {string} hash
 */
export function parseAddress(hash) {
  const [, section = "", id = "", query = ""] = /^#\/(\w+)(?:\/([\w-]+))?(?:\?(.*))?$/.exec(hash) ?? [];
  return { section, id, query: new URLSearchParams(query) };
}

/**
 * @param {string} id
 * @param {URLSearchParams} query
 * @returns {MatchAddress}
 */
export function matchAddress(id, query) {
  const at = Number.parseInt(query.get("at") ?? "", 10);
  return { id, at: at >= 1 ? at : null, side: query.get("side"), invite: query.get("invite") };
}

/**
 * @param {string} id
 * @param {Record<string, string>} [query]
 */
export function matchLink(id, query) {
  return whole(`#/matches/${id}${query ? `?${new URLSearchParams(query)}` : ""}`);
}

/**
 * @param {string} id
 * @param {number | null} [round] whose fixtures to show, if not the present one's
 */
export function competitionLink(id, round) {
  return whole(`#/competitions/${id}${round ? `?round=${round}` : ""}`);
}

/**
 * Where to go after signing in.
 * @param {URLSearchParams} query
 */
export function returnLink(query) {
  const [match, competition] = [query.get("match"), query.get("competition")];
  return match ? matchLink(match) : competition ? competitionLink(competition) : "#/";
}

/** @param {string} hash */
function whole(hash) {
  return new URL(hash, location.origin + location.pathname).href;
}

/** @param {string} handle */
export function profileLink(handle) {
  return `#/managers/${handle}`;
}

/** Draws the present address afresh, for a visitor who is no longer who he was. */
export function revisit() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
