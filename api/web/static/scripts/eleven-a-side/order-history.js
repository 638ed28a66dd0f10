// Every order that a side gave, who gave it, and what became of it.

/**
 * @typedef {object} GivenOrder
 * @property {Order} order
 * @property {Condition | null} when set if it came from the plan
 * @property {boolean} byStandIn
 * @property {"waiting" | "carried_out" | "lapsed" | "withdrawn"} fate
 * @property {number} seq of the event that gave it, and then of the one that settled it
 */

/**
 * @param {MatchEvent[]} events from the first, as that side sees them
 * @param {Side} side
 */
export function orderHistory(events, side) {
  /** @type {GivenOrder[]} */
  const given = [];
  let byStandIn = false;
  events.forEach((event, index) => {
    if (!("side" in event) || event.side !== side) return;
    const seq = index + 1;
    if (event.type === "CommandAccepted") byStandIn = event.by !== "person";
    if (event.type === "OrderGiven" && event.order) {
      const when = event.when ?? null;
      given.push({ order: event.order, when, byStandIn: byStandIn && !when, fate: "waiting", seq });
    }
    const fate = fateOf(event);
    if (!fate) return;
    const waiting = given.filter((each) => each.fate === "waiting");
    for (const each of fate === "withdrawn" ? waiting : waiting.slice(0, 1))
      Object.assign(each, { fate, seq });
  });
  return given;
}

/**
 * Orders are settled in turn, so these events are about the oldest. Only a withdrawal is about them all.
 * @param {MatchEvent} event
 */
function fateOf(event) {
  switch (event.type) {
    case "SubstitutionMade":
      return event.forced ? null : "carried_out";
    case "TacticChosen":
    case "MarkingChanged":
      return "carried_out";
    case "OrderLapsed":
      return "lapsed";
    case "OrdersCancelled":
      return "withdrawn";
    default:
      return null;
  }
}
