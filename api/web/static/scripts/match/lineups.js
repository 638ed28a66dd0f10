/**
 * The line-up with this player in this position. If he had another, whoever he displaces goes there.
 * @param {LineUp} lineup
 * @param {string} position
 * @param {string | null} player
 * @returns {LineUp}
 */
export function withPlayerAt(lineup, position, player) {
  const former = Object.keys(lineup).find((other) => lineup[other] === player);
  return { ...lineup, ...(former && { [former]: lineup[position] }), [position]: player };
}
