import { shootOutBoard } from "../match/shoot-out.js";
import { h } from "../ui/dom.js";
import { CERTAIN } from "../words.js";
import { attackPanel, latestAttack } from "./attack.js";
import { boostPrompt, dugouts } from "./boosts.js";
import { byId } from "./cards.js";
import { draft } from "./draft.js";
import { lineUpPrompt } from "./lineup.js";
import { smallPitch } from "./pitch.js";
import { squads } from "./squads.js";
import { tacticPrompt } from "./tactics.js";

/** @type {Game<FiveASideState, Deck>} */
export const fiveASide = {
  board(table) {
    const { stage, shoot_out: shootOut } = table.view.state;
    const { decision, pack } = table;
    if (shootOut) return shootOutBoard(table, shootOut, (id) => byId(pack.players, id).name);
    return [
      stage === "draft" && draft(table),
      decision?.kind === "choose_tactic" && tacticPrompt(table, decision),
      decision?.kind === "select_lineup" && lineUpPrompt(table, decision),
      (stage === "attacks" || stage === "full_time") && play(table),
    ];
  },

  squads,

  ways: [
    { name: "Every touch", about: "You draft, pick the team and play every boost.", kinds: [] },
    {
      name: "Big moments",
      about: "You choose the tactics and play the boosts.",
      kinds: ["draft_player", "select_lineup"],
    },
    { name: "From the bench", about: "You draft and pick the team, and then watch.", kinds: ["play_boost"] },
  ],

  period({ stage, half, shoot_out: shootOut }) {
    if (shootOut) return `Penalties ${shootOut.score.home}–${shootOut.score.away}`;
    if (stage === "shoot_out") return "Penalties";
    if (stage === "draft") return "The draft";
    if (stage === "full_time") return "Full time";
    if (stage === "attacks") return half === 1 ? "First half" : "Second half";
    return half === 1 ? "Team talk" : "Half time";
  },

  chances: {
    halves: [10, 10],
    timeTaken: ({ type }) => Number(type === "AttackStarted"),
    worth(events, index) {
      const roll = events[index];
      if (roll.type !== "HeadToHeadRolled" || roll.contest !== "shot") return 0;
      // A luck reroll swaps a settled outcome for a fresh chance, so it adds only the difference.
      const before = roll.rerolled ? events.slice(0, index).findLast(({ type }) => type === roll.type) : null;
      return roll.chance / CERTAIN - Number(before?.type === roll.type && before.verdict === "won");
    },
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
