// What this browser keeps between visits: a name, credentials, a preferred pace and its place in each match.

/**
 * What one holds of a match.
 * @typedef {object} Stub
 * @property {string} [token] a seat's
 * @property {string} [creator] the token of a guest who created the match and took no seat
 * @property {Partial<Pair<string>>} invites
 * @property {number} since
 * @property {string | null} [manager] the account that all this belongs to; absent until that is known
 * @property {boolean} [over] whether the match has been seen to be finished
 */

/**
 * @typedef {{name: string, account: Account, hostKey: string, pace: string, bookmarks: Bookmark[], [id: `match.${string}`]: Stub}} Kept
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

/**
 * @param {string} id a match's
 * @param {Partial<Stub>} changes
 */
export function amend(id, changes) {
  keep(`match.${id}`, { invites: {}, since: Date.now(), ...recall(`match.${id}`), ...changes });
}

/** What is held of each match that was started or joined here, newest first. */
export function stubs() {
  const prefix = `${PREFIX}match.`;
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .map((id) => ({ id, since: 0, ...recall(`match.${id}`) }))
    .sort((one, other) => other.since - one.since);
}
