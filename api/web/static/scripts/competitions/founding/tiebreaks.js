// The order of a table's tie-breaks.

import { h } from "../../ui/dom.js";
import { changed, field, select } from "../../ui/fields.js";
import { spelledOut } from "../../words.js";
import { tiebreak } from "../words.js";

export const USUAL_TIEBREAKS = ["goal_difference", "goals_for", "head_to_head"];
const TIEBREAKS = [...USUAL_TIEBREAKS, "wins", "fair_play"];
const LOTS = "lots";
const PLACES = ["First", "Second", "Third", "Fourth", "Fifth"];

/**
 * Choosing one that comes later moves it up, and choosing the lots ends the list.
 * @param {string[]} order
 * @param {(order: string[]) => void} reorder
 */
export function tiebreakChoice(order, reorder) {
  const steps = [...order, LOTS].slice(0, PLACES.length).map((value, index) => {
    const [earlier, later] = [order.slice(0, index), order.slice(index)];
    const left = [...TIEBREAKS.filter((id) => !earlier.includes(id)), LOTS];
    const onchange = changed((id) =>
      reorder(id === LOTS ? earlier : [...earlier, id, ...later.filter((other) => other !== id)]),
    );
    const choice = select(
      left.map((id) => [id, spelledOut(tiebreak(id))]),
      { value, onchange },
    );
    return field(`${PLACES[index]} tie-break`, choice);
  });
  return h("div.pairs", steps);
}
