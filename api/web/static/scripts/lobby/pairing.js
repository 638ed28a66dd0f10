// A match against whoever has waited longest.

import { matchLink } from "../addresses.js";
import { playerName } from "../api/account.js";
import { start } from "../api/seating.js";
import { h } from "../ui/dom.js";
import { field, select, submitted } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { SIDES } from "../words.js";
import { chosenClock, clockChoice, secondsFromNow } from "./time-limits.js";

/** After this, one who has wandered off is no longer offered as an opponent. */
const PATIENCE_SECONDS = 600;

/**
 * @param {RuleSet[]} rulesets
 * @param {(Summary | View)[]} unfinished the player's own
 * @param {Child} seekers
 */
export function pairingForm(rulesets, unfinished, seekers) {
  const games = select(
    rulesets.map(({ id, name }) => [id, name]),
    { name: "ruleset" },
  );
  return h(
    "form.panel.stack",
    {
      onsubmit: submitted((answer) => attempt(() => seek(answer, unfinished))),
      "aria-label": "Play somebody now",
    },
    h("h2", "Play somebody now"),
    h("div.pairs", field("Game", games), field("Clock", clockChoice("120"))),
    h("button", "Find an opponent"),
    seekers,
  );
}

/**
 * @param {FormData} answer
 * @param {(Summary | View)[]} unfinished
 */
async function seek(answer, unfinished) {
  const [ruleset, clock] = [answer.get("ruleset"), chosenClock(answer)];
  // The server cannot tell one guest from another, and would pair him with himself.
  const sought = unfinished.find(
    (match) =>
      "you" in match &&
      match.you &&
      match.ruleset === ruleset &&
      match.clock?.seconds === clock?.seconds &&
      match.visibility === "public" &&
      SIDES.some((side) => match.seats[side].kind === "open"),
  );
  if (sought) return location.assign(matchLink(sought.id));
  const startsBy = secondsFromNow(Math.max(PATIENCE_SECONDS, clock?.seconds ?? 0));
  await start("v1/pairings", { ruleset, clock, name: playerName(), starts_by: startsBy });
}
