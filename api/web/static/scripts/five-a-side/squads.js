import { h } from "../ui/dom.js";
import { conductIcon, shirt } from "../ui/icons.js";
import { SIDES } from "../words.js";
import { playerCard } from "./cards.js";

/**
 * Both squads, the viewer's own first.
 * @param {FiveASideTable} table
 */
export function squads({ view, pack, names }) {
  const { state } = view;
  return (view.you === "away" ? SIDES.toReversed() : SIDES).map((side) => {
    const { squad, tactic, lineup } = state.teams[side];
    const cards = squad.map((player) => {
      const position = Object.keys(lineup ?? {}).find((key) => lineup?.[key] === player.id);
      const badge = [conductIcon(state, player.id), position && shirt(side, position)];
      return playerCard(pack, player, { badge, tactic });
    });
    const title = side === view.you ? "Your squad" : `${names[side]}’s squad`;
    return h("section.stack.squad", { class: side }, h("h2.row", shirt(side), title), h("div.cards", cards));
  });
}
