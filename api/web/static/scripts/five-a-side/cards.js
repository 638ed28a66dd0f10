// How the cards in the box look.

import { h } from "../ui/dom.js";
import { hasIcon, icon } from "../ui/icons.js";
import { spelledOut } from "../words.js";

const OUTFIELD_RATINGS = /** @type {const} */ (["skill", "tackling", "shooting"]);
const KEEPER_RATINGS = /** @type {const} */ (["saving"]);
const FULL_BAR = 8;

/**
 * @template {{id: string}} T
 * @param {T[]} cards
 * @param {string} id
 */
export function byId(cards, id) {
  return /** @type {T} */ (cards.find((card) => card.id === id));
}

/**
 * A custom deck's own tactics have no picture, and go by their first letters.
 * @param {Tactic} tactic
 * @param {boolean} [chosen]
 */
export function tacticIcon({ id, name }, chosen = false) {
  const props = { role: "img", title: name, "aria-label": name, class: chosen && "chosen" };
  return h("span.tactic-icon", props, hasIcon(id) ? icon(id) : name.slice(0, 2));
}

/**
 * @param {Deck} deck
 * @param {PlayerCard} player
 * @param {{badge?: Child, tactic?: string | null, onclick?: () => void}} [extras] `tactic` is his side's
 */
export function playerCard(deck, player, { badge, tactic, onclick } = {}) {
  const ratings = (player.keeper ? KEEPER_RATINGS : OUTFIELD_RATINGS).map((rating) =>
    h(
      "span.rating",
      h("span", spelledOut(rating)),
      h("span.bar", { style: { "--share": Math.min(player[rating] / FULL_BAR, 1) } }),
      h("b", player[rating]),
    ),
  );
  return h(
    onclick ? "button.card.action" : "div.card",
    { key: player.id, class: player.keeper && "keeper", onclick },
    h("span.card-head", h("strong", player.name), badge),
    h("span.ratings", player.keeper && h("span.eyebrow", "Keeper"), ratings),
    h(
      "span.card-foot",
      player.tactics.map((id) => tacticIcon(byId(deck.tactics, id), id === tactic)),
      h("span.salary", "Salary ", h("b", player.salary)),
    ),
  );
}

/**
 * @param {Deck} deck
 * @param {string} id
 */
export function boostCard(deck, id) {
  return h("span.boost", byId(deck.boosts, id).name);
}
