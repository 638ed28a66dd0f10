// The boost cards that each side holds, and the moments at which to play one.

import { actionButtons, prompt } from "../match/prompt.js";
import { h } from "../ui/dom.js";
import { shirt } from "../ui/icons.js";
import { SIDES, counted } from "../words.js";
import { boostCard, byId, tacticIcon } from "./cards.js";

/**
 * @param {FiveASideTable} table
 * @param {Decision} decision
 */
export function boostPrompt(table, decision) {
  const why = `${occasion(table.view.state, decision)} Each card can be played once, and keeps until you do.`;
  return prompt(decision, "Play a boost?", why, actionButtons(table, decision));
}

/**
 * @param {FiveASideState} state
 * @param {Decision} decision
 */
function occasion({ attack }, { actions }) {
  if (actions.length === 1)
    return "None of your cards fits, but you are asked so that your opponent cannot tell.";
  if (!attack?.head_to_head) return "A team shape card rolls your d8, the die that picks your player, again.";
  if (attack.head_to_head.verdict)
    return "The roll went against you. A luck card rolls your d12, the twelve-sided die, again.";
  return "The d12s (twelve-sided dice) are about to be rolled. A boost adds to your player’s total.";
}

/** @param {FiveASideTable} table */
export function dugouts({ view, pack, names }) {
  const dugout = (/** @type {Side} */ side) => {
    const team = view.state.teams[side];
    const tactic = team.tactic ? byId(pack.tactics, team.tactic) : null;
    return h(
      "section.panel.dugout",
      h("h2.row", shirt(side), names[side]),
      h(
        "p.row",
        tactic && [tacticIcon(tactic, true), tactic.name],
        h("span.chip", `${counted(team.attacks_left, "attack")} to come`),
      ),
      h("p.row", holding(pack, team)),
    );
  };
  return h("div.pairs.dugouts", SIDES.map(dugout));
}

/**
 * @param {Deck} deck
 * @param {Squad} team
 */
function holding(deck, { hand, active_boost, set_aside, boosts_held }) {
  const faceUp = [active_boost, set_aside].filter((id) => id !== null);
  const shown = hand ?? faceUp;
  const hidden = boosts_held - shown.length;
  return [
    shown.map((id) => boostCard(deck, id)),
    hidden > 0 && h("span.boost.face-down", `${hidden} face down`),
    boosts_held === 0 && h("span.note", "No boosts"),
  ];
}
