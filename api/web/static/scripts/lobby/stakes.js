// Whether a match is rated, as it is true for this viewer.

import { isOwnAccount, signedIn } from "../api/account.js";
import { SIDES, isVacant, rating } from "../words.js";

/**
 * While a guest could take a seat, the server's `rated` says only that the terms allow it.
 * @param {Match | View} match
 */
export function stakes(match) {
  const seats = SIDES.map((side) => match.seats[side]);
  const open = seats.filter((seat) => isVacant(seat) && !seat.manager);
  if (!match.rated || open.length === 0) return rating(match);
  if (!signedIn()) return "Not rated if you play as a guest";
  return open.length > 1 || seats.some(isOwnAccount) ? "Rated if your opponent has an account" : "Rated";
}
