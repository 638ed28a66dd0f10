// Who may not be named, and why.

import { h } from "../ui/dom.js";

const REASONS = { ban: "Banned", injury: "Injured" };

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function absences({ view, occasion }, side) {
  const { unavailable } = view.state.teams[side];
  const rows = unavailable.map(({ name, position }) => {
    const reason = occasion?.fixture?.suspended[side].find((each) => each.name === name)?.reason;
    return h(
      "li",
      h("s", name),
      `, ${position} `,
      h("span.chip.injured", reason ? REASONS[reason] : "Unavailable"),
    );
  });
  return rows.length > 0 && h("ul.absences", { "aria-label": "Absent players" }, rows);
}
