// What a tactic card will earn, read from the deck as a player would read the card.

import { h } from "../ui/dom.js";

const OUTFIELD_PLACES = 4;
const FEWEST_ATTACKS = 1;
const MOST_ATTACKS = 9;

/**
 * @param {Tactic} tactic
 * @param {number} specialists in the line-up
 * @param {string | null} rival the other side's tactic, once it is known
 */
export function earnings(tactic, specialists, rival) {
  const attacks = tactic.attacks[specialists] + Number(rival === tactic.attack_against);
  const boosts = tactic.boosts[specialists] + Number(rival === tactic.boost_against);
  const counts = {
    specialist: specialists,
    attack: Math.min(Math.max(attacks, FEWEST_ATTACKS), MOST_ATTACKS),
    boost: boosts,
  };
  return h(
    "span.earnings",
    Object.entries(counts).map(([thing, count]) =>
      h("span", h("b", count), ` ${thing}${count === 1 ? "" : "s"} `),
    ),
  );
}

/**
 * The most specialists that could start together.
 * @param {FiveASideState} state
 * @param {Side} side
 * @param {Tactic} tactic
 */
export function specialistsFor(state, side, tactic) {
  const { squad } = state.teams[side];
  const available = squad.filter(({ id }) => !state.sent_off.includes(id));
  const places = OUTFIELD_PLACES - (squad.length - available.length);
  const all = available.filter((player) => player.tactics.includes(tactic.id));
  const keepers = all.filter((player) => player.keeper).length;
  return { all, starting: Math.min(keepers, 1) + Math.min(all.length - keepers, places) };
}
