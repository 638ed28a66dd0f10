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

/** The account's page. From a match or a competition, signing in there leads back, invitation and all. */
export function signInLink() {
  const { section, id } = parseAddress(location.hash);
  if (section === "account") return location.hash;
  return id ? `#/account?${new URLSearchParams({ next: location.hash })}` : "#/account";
}

/**
 * Where to go after signing in, if the address says. It is always on this page.
 * @param {URLSearchParams} query
 */
export function returnLink(query) {
  const next = query.get("next");
  return next?.startsWith("#/") ? next : null;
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
