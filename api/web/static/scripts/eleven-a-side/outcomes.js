// At full time: what became of the manager's plan and orders, and what his stand-in ordered.

import { h } from "../ui/dom.js";
import { inWords, plannedInWords } from "./order-fields.js";
import { orderHistory } from "./order-history.js";

/** @typedef {import("./order-history.js").GivenOrder} GivenOrder */

const NEVER_DUE = "Not given: its conditions never held at a stoppage.";

/** @param {ElevenASideTable} table */
export function outcomesPanel({ view, events, lines }) {
  const { you, result, state } = view;
  if (!you || !result) return null;
  const given = orderHistory(events, you);
  const row = (/** @type {GivenOrder} */ each) => {
    const { order, when } = each;
    return entry(
      when ? plannedInWords(state, { when, do: order }) : inWords(state, order),
      fate(each, lines),
    );
  };
  const unused = (state.plans[you] ?? []).map((planned) => entry(plannedInWords(state, planned), NEVER_DUE));
  const groups = Object.entries({
    "Your plan": [...given.filter(({ when }) => when).map(row), ...unused],
    "Your own orders": given.filter(({ when, byStandIn }) => !when && !byStandIn).map(row),
    "Your stand-in’s orders": given.filter(({ byStandIn }) => byStandIn).map(row),
  }).filter(([, rows]) => rows.length > 0);
  return (
    groups.length > 0 &&
    h(
      "div.panel.stack.outcomes",
      h("h2", "What became of the orders"),
      groups.map(([title, rows]) =>
        h("section", { "aria-label": title }, h("h3.eyebrow", title), h("ul", rows)),
      ),
    )
  );
}

/**
 * @param {string} order
 * @param {string} outcome
 */
function entry(order, outcome) {
  return h("li", order, h("small", outcome));
}

/**
 * @param {GivenOrder} given
 * @param {Line[]} lines
 */
function fate({ fate, seq }, lines) {
  const line = lines.findLast((each) => each.seq <= seq);
  switch (fate) {
    case "carried_out":
      return `Carried out (${line?.moment}).`;
    case "withdrawn":
      return `Withdrawn (${line?.moment}).`;
    case "lapsed":
      return `${line?.text} (${line?.moment})`;
    case "waiting":
      return "Given, but the match ended before the next stoppage.";
  }
}
