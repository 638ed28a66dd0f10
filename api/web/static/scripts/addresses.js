// Every address is a fragment, which a browser never sends, so invitation codes stay out of servers' logs.

/** @typedef {{id: string, at: number | null, side: string | null, invite: string | null}} MatchAddress */

/**
 * @param {string} hash
 * @returns {MatchAddress | null} null for the lobby
 */
export function parseAddress(hash) {
  const found = /^#\/matches\/([\w-]+)(?:\?(.*))?$/.exec(hash);
  if (!found) return null;
  const query = new URLSearchParams(found[2]);
  const at = Number.parseInt(query.get("at") ?? "", 10);
  return { id: found[1], at: at >= 1 ? at : null, side: query.get("side"), invite: query.get("invite") };
}

/**
 * @param {string} id
 * @param {Record<string, string>} [query]
 */
export function matchLink(id, query) {
  const hash = `#/matches/${id}${query ? `?${new URLSearchParams(query)}` : ""}`;
  return new URL(hash, location.origin + location.pathname).href;
}
