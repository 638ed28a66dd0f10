import { prompt } from "../match/prompt.js";
import { h } from "../ui/dom.js";
import { counted } from "../words.js";
import { playerCard, tacticIcon } from "./cards.js";

const HOW_TO_DRAFT =
  "Take turns to pick from the pool. Skill beats a defender’s tackling, and shooting beats a keeper’s saving. " +
  "A player with a tactic’s icon is a specialist in it, and specialists earn you more attacks. " +
  "Five will play, one of them in goal. Salaries cost you nothing.";

/** @param {FiveASideTable} table */
export function draft({ view, pack, decision, send }) {
  const picking = decision?.kind === "draft_player" ? decision : null;
  const cards = view.state.pool.map((player) => {
    const action = picking?.actions.find((each) => each.player === player.id);
    const badge = picking && !action && h("span.chip", "Third keeper");
    return playerCard(pack, player, { badge, onclick: action && (() => send(action)) });
  });
  const pool = [h("div.cards", cards), legend(pack, view.you && view.state.teams[view.you].squad)];
  const later = Math.ceil(view.state.pool.length / 2) - 1;
  const left =
    later > 0 ? `You have this pick and ${counted(later, "more pick")}.` : "This is your last pick.";
  if (picking) return prompt(picking, "Your pick", `${left} ${HOW_TO_DRAFT}`, pool);
  return h("section.panel.stack", h("header", h("h2", "The pool"), h("p.note", HOW_TO_DRAFT)), pool);
}

/**
 * What the icons mean, and how many of each the viewer has so far.
 * @param {Deck} deck
 * @param {PlayerCard[] | null} squad
 */
function legend(deck, squad) {
  const entries = deck.tactics.map((tactic) => {
    const own = squad?.filter((player) => player.tactics.includes(tactic.id));
    return h(
      "li",
      tacticIcon(tactic),
      tactic.name,
      own && h("b", { title: "In your squad" }, `×${own.length}`),
    );
  });
  return h("ul.legend", { "aria-label": "Tactics" }, entries);
}
