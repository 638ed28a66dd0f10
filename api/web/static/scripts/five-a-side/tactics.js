import { prompt } from "../match/prompt.js";
import { h } from "../ui/dom.js";
import { surname } from "../words.js";
import { earnings, specialistsFor } from "./bonuses.js";
import { byId, tacticIcon } from "./cards.js";

/**
 * @param {FiveASideTable} table
 * @param {Decision} decision
 */
export function tacticPrompt(table, decision) {
  return prompt(
    decision,
    "Choose a tactic",
    "Both managers choose in secret. A specialist is a player with the tactic’s icon, and the more you field, the more you earn: " +
      "attacks are your chances to score, and boosts are cards that tip the dice your way.",
    h(
      "div.tactics",
      decision.actions.map((action) => tacticCard(table, action)),
    ),
  );
}

/**
 * @param {FiveASideTable} table
 * @param {Command} action
 */
function tacticCard({ view, pack, send }, action) {
  const tactic = byId(pack.tactics, String(action.tactic));
  const { all, starting } = specialistsFor(view.state, /** @type {Side} */ (view.you), tactic);
  const against = (/** @type {string} */ id) => byId(pack.tactics, id).name;
  return h(
    "button.action.tactic",
    { onclick: () => send(action) },
    h("span.row", tacticIcon(tactic, true), h("strong", tactic.name)),
    h("small", tactic.description),
    earnings(tactic, starting, null),
    h("span.specialists", all.map(({ name }) => surname(name)).join(", ") || "You have no specialist."),
    h(
      "small",
      `+1 attack against ${against(tactic.attack_against)}`,
      h("br"),
      `+1 boost against ${against(tactic.boost_against)}`,
    ),
  );
}
