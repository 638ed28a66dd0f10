/** @type {WeakMap<LineUp, {position: string, before: LineUp}>} the change that made each line-up */
const changes = new WeakMap();

/**
 * The line-up with this player in this position. If he had another, whoever he displaces goes there.
 * Arrow keys choose every name that they pass, so a second change to one position replaces the first.
 * @param {LineUp} lineup
 * @param {string} position
 * @param {string | null} player
 * @returns {LineUp}
 */
export function withPlayerAt(lineup, position, player) {
  const last = changes.get(lineup);
  const before = last?.position === position ? last.before : lineup;
  const former = Object.keys(before).find((other) => before[other] === player);
  const after = { ...before, ...(former && { [former]: before[position] }), [position]: player };
  changes.set(after, { position, before });
  return after;
}
