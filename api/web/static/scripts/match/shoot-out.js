// A penalty shoot-out in either game: naming the kickers, and the kicks so far.

import { h } from "../ui/dom.js";
import { changed, field, select } from "../ui/fields.js";
import { shirt } from "../ui/icons.js";
import { CERTAIN, OPPONENT, percent, surname } from "../words.js";
import { withPlayerAt } from "./lineups.js";
import { prompt } from "./prompt.js";

const ROUNDS = 5;
const MARKS = { scored: "✓", saved: "✕", missed: "✕" };

/** @type {WeakMap<Command, LineUp>} each pencilled order as a line-up, which remembers its last change */
const lineups = new WeakMap();

/**
 * @param {Table} table
 * @param {ShootOut} shootOut
 * @param {(id: string) => string} name
 */
export function shootOutBoard(table, shootOut, name) {
  const { decision, names } = table;
  const { first, kicks, score, winner } = shootOut;
  const row = (/** @type {Side} */ side) => {
    const taken = kicks.filter((kick) => kick.side === side);
    const toCome = winner ? 0 : Math.max(ROUNDS - taken.length, 0);
    const marks = taken.map(({ player, result }) =>
      h(
        "li",
        h("span.kick", { class: result, role: "img", "aria-label": result }, MARKS[result]),
        h("small", surname(name(player))),
      ),
    );
    const blanks = Array.from({ length: toCome }, () => h("li", { "aria-hidden": true }, h("span.kick")));
    return h(
      "div.stack.kicks",
      { class: side },
      h("h3.row", shirt(side), names[side], h("b", score[side])),
      h("ol", marks, blanks),
    );
  };
  return [
    decision?.kind === "kicking_order" && orderPrompt(table, decision, shootOut, name),
    h("section.panel.stack.shoot-out", h("h2", "Penalties"), [first, OPPONENT[first]].map(row)),
  ];
}

/**
 * @param {Table} table
 * @param {Decision} decision
 * @param {ShootOut} shootOut
 * @param {(id: string) => string} name
 */
function orderPrompt({ view, pencilled, pencil, send }, decision, { kickers }, name) {
  const answer = pencilled ?? decision.actions[0];
  const players = answer.players ?? [];
  const lineup = lineups.get(answer) ?? Object.fromEntries(players.entries());
  /** @type {[string, string][]} */
  const choices = kickers[/** @type {Side} */ (view.you)].map(({ player, chance }) => [
    player,
    `${name(player)} (${percent(chance / CERTAIN)})`,
  ]);
  const picks = players.map((player, index) => {
    const onchange = changed((id) => {
      const order = withPlayerAt(lineup, String(index), id);
      const command = { ...answer, players: Object.values(order).map(String) };
      lineups.set(command, order);
      pencil(command);
    });
    return field(`Kick ${index + 1}`, select(choices, { value: player, onchange }));
  });
  return prompt(
    decision,
    "Name your kickers",
    "Five kicks each, and then sudden death. Nobody kicks twice until all have kicked. " +
      "The surest are first, each with his chance of scoring.",
    h("div.row", h("button.primary.action", { onclick: () => send(answer) }, "Send them up")),
    h("div.pairs.picks", picks),
  );
}
