// Who takes each seat, in a new match or in a fork.

import { playerName } from "../api/account.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { spelledOut } from "../words.js";

/**
 * @param {RuleSet} rules
 * @param {Side} side
 * @param {Side} own the side that is the player's until he says otherwise
 * @param {string} [rival] the handle of an account to challenge
 */
export function seatChoice(rules, side, own, rival) {
  /** @type {[string, string][]} */
  const managers = rules.ai_managers.map(({ id, name }) => [`ai:${id}`, `${name} (AI)`]);
  const initial = side === own ? "me" : rival ? "manager" : `ai:${rules.stand_in}`;
  const who = select(
    [
      ["me", "Me"],
      ...managers,
      ["manager", "An account, by handle"],
      ["invite", "A friend, by link"],
      ["open", "Anyone who joins"],
    ],
    { name: side, initial },
  );
  const handle = h("input", {
    name: `${side}-handle`,
    defaultValue: rival ?? "",
    maxlength: 64,
    autocapitalize: "none",
  });
  return h(
    "div.stack.seat-choice",
    field(`${spelledOut(side)} manager`, who),
    h("div.challenged", field(`${spelledOut(side)} handle`, handle)),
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
  const team = answer.get(`${side}-team`) || null;
  if (kind === "manager") {
    const manager = String(answer.get(`${side}-handle`)).trim();
    if (!manager) throw new Error("Give the handle of the account that you challenge.");
    return { manager, team };
  }
  if (kind === "me") return { name: playerName(), team };
  return ai ? { ai, team } : { [kind]: true, team };
}
