// Who takes each seat, in a new match or in a fork.

import { field, select } from "../ui/fields.js";
import { playerName } from "../wallet.js";
import { spelledOut } from "../words.js";

/**
 * @param {RuleSet} rules
 * @param {Side} side
 * @param {Side} own the side that is the player's until he says otherwise
 */
export function seatChoice(rules, side, own) {
  /** @type {[string, string][]} */
  const managers = rules.ai_managers.map(({ id, name }) => [`ai:${id}`, `${name} (AI)`]);
  const initial = side === own ? "me" : `ai:${rules.stand_in}`;
  return field(
    `${spelledOut(side)} manager`,
    select([["me", "Me"], ...managers, ["invite", "A friend, by link"], ["open", "Anyone who joins"]], {
      name: side,
      initial,
    }),
  );
}

/** @param {FormData} answer */
export function chosenSeats(answer) {
  if (answer.get("home") === "me" && answer.get("away") === "me") {
    throw new Error("You can take only one seat. Give the other to an AI, a friend or anyone who joins.");
  }
  return { home: seat(answer, "home"), away: seat(answer, "away") };
}

/**
 * @param {FormData} answer
 * @param {Side} side
 */
function seat(answer, side) {
  const [kind, ai] = String(answer.get(side)).split(":");
  const team = answer.get(`${side}-team`);
  if (kind === "me") return { name: playerName(), team };
  return ai ? { ai, team } : { [kind]: true, team };
}
