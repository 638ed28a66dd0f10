import { h } from "../ui/dom.js";
import { attackPanel, latestAttack } from "./attack.js";
import { boostPrompt, dugouts } from "./boosts.js";
import { draft } from "./draft.js";
import { lineUpPrompt } from "./lineup.js";
import { smallPitch } from "./pitch.js";
import { squads } from "./squads.js";
import { tacticPrompt } from "./tactics.js";

/** @type {Game<FiveASideState, Deck>} */
export const fiveASide = {
  board(table) {
    const { stage } = table.view.state;
    const { decision } = table;
    return [
      stage === "draft" && draft(table),
      decision?.kind === "choose_tactic" && tacticPrompt(table, decision),
      decision?.kind === "select_lineup" && lineUpPrompt(table, decision),
      (stage === "attacks" || stage === "full_time") && play(table),
    ];
  },

  squads,

  period({ stage, half }) {
    if (stage === "draft") return "The draft";
    if (stage === "full_time") return "Full time";
    if (stage === "attacks") return half === 1 ? "First half" : "Second half";
    return half === 1 ? "Team talk" : "Half time";
  },
};

/** @param {FiveASideTable} table */
function play(table) {
  const attack = latestAttack(table.events);
  const { decision } = table;
  return h(
    "div.five-in-play",
    smallPitch(table, attack),
    attackPanel(table, attack),
    decision?.kind === "play_boost" && boostPrompt(table, decision),
    dugouts(table),
  );
}
