// What this browser keeps between visits: a name, credentials and a preferred pace.

/**
 * @typedef {{token?: string, invites: Partial<Pair<string>>, since: number}} Stub what one holds of a match
 * @typedef {{name: string, account: Account, hostKey: string, pace: string, [id: `match.${string}`]: Stub}} Kept
 */

const PREFIX = "touchline.";

/**
 * @template {keyof Kept} K
 * @param {K} key
 * @returns {Kept[K] | null}
 */
export function recall(key) {
  return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
}

/**
 * @template {keyof Kept} K
 * @param {K} key
 * @param {Kept[K]} value
 */
export function keep(key, value) {
  localStorage.setItem(PREFIX + key, JSON.stringify(value));
}

/** @param {keyof Kept} key */
export function forget(key) {
  localStorage.removeItem(PREFIX + key);
}

export function playerName() {
  return recall("account")?.name ?? (recall("name")?.trim() || "Guest");
}

/** The ids of the matches that were started or joined here, newest first. */
export function ownMatches() {
  const prefix = `${PREFIX}match.`;
  const since = (/** @type {string} */ id) => recall(`match.${id}`)?.since ?? 0;
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .sort((one, other) => since(other) - since(one));
}
