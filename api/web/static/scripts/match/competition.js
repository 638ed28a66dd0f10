// The way from a fixture's match back to its competition.

import { competitionLink } from "../addresses.js";
import { Refusal, get } from "../api/client.js";
import { h } from "../ui/dom.js";
import { dayAndTime } from "../words.js";

/**
 * Null also for a match that was imported from another server's competition.
 * @param {View} match
 * @param {AbortSignal} signal
 * @returns {Promise<Competition | null>}
 */
export async function competitionOf({ competition }, signal) {
  try {
    return competition && (await get(`v1/competitions/${competition}`, { signal }));
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * @param {Table} table
 * @param {CompetitionFacts} competition
 */
export function competitionStrip({ view, latest }, { id, name }) {
  const href = competitionLink(id);
  const over = view.result && latest.you;
  const limit = !view.result && latest.ends_by && ` Stand-ins finish it at ${dayAndTime(latest.ends_by)}.`;
  return h(
    "section.row.spread",
    { "aria-label": "Competition", class: over && "panel call-to-act" },
    h("p", "A fixture of ", h("a", { href }, h("bdi", name)), ".", limit),
    over && h("a.button.primary", { href }, "Back to the competition"),
  );
}
