// Getting into a match with the best credential that this browser has.

import { isOwnAccount, signedIn } from "../api/account.js";
import { Refusal } from "../api/client.js";
import { announce } from "../ui/notices.js";
import { recall } from "../wallet.js";
import { SIDES } from "../words.js";
import { Feed } from "./feed.js";

/**
 * By the seat's own token, or else the account's, or else as a spectator.
 * @param {import("../addresses.js").MatchAddress} address
 * @param {AbortSignal} signal
 */
export async function openFeed({ id, side }, signal) {
  const seatToken = recall(`match.${id}`)?.token;
  if (seatToken) {
    try {
      return await Feed.open(id, { token: seatToken, signal });
    } catch (error) {
      if (!(error instanceof Refusal && error.shutsOut)) throw error;
    }
  }
  const access = { token: signedIn()?.token, signal };
  const feed = await Feed.open(id, access);
  const { you, seats, result, imported, waiting_for: awaited } = feed.latest;
  if (!imported && SIDES.every((each) => isOwnAccount(seats[each]))) {
    return Feed.open(id, { ...access, side: SIDES.find((each) => each === side) ?? awaited[0] ?? "home" });
  }
  const wasOurs = seatToken || SIDES.some((each) => seats[each].manager === recall("account")?.id);
  if (wasOurs && !you && !result && !SIDES.some((each) => isOwnAccount(seats[each]))) {
    const advice = "Sign in under Account if the seat is an account’s, or play on where its new token is.";
    announce(
      "refusal",
      `This browser’s token for your seat is no longer accepted, so you can only watch. ${advice}`,
    );
  }
  return feed;
}
