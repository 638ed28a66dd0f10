// Who takes part.

import { h } from "../ui/dom.js";
import { nameplate, withClub } from "../ui/nameplate.js";
import { attempt } from "../ui/notices.js";
import { addEntrantButton, removeEntrant } from "./organiser.js";
import { awaited } from "./words.js";

const STATUSES = { entered: null, invited: "Invited", withdrawn: "Withdrawn", struck_out: "Struck out" };

/**
 * @param {CompetitionFeed} feed
 * @param {string | null} id
 * @param {{linked?: boolean}} [how]
 */
export function entrantName(feed, id, how) {
  const entrant = feed.entrant(id);
  if (!entrant) return null;
  const club = feed.clubs.find((each) => each.id === entrant.team)?.name;
  return withClub(club === entrant.name ? null : club, nameplate(entrant, how));
}

/**
 * @param {CompetitionFeed} feed
 * @param {Fixture} fixture
 * @param {Side} side
 */
export function sideName(feed, fixture, side) {
  const entrant = feed.entrant(fixture[side]);
  if (!entrant) return h("span.note", awaited(fixture, side));
  const gone = entrant.status !== "entered" && [" ", h("span.chip", "Withdrawn")];
  return [entrantName(feed, entrant.id, { linked: false }), gone];
}

/** @param {CompetitionFeed} feed */
export function entrantsPanel(feed) {
  const { entrants, status, you } = feed.competition;
  const rows = entrants.map((entrant) => {
    const present = entrant.status === "entered" || entrant.status === "invited";
    const removable = feed.organising && present && (status === "open" || status === "running");
    const onclick = () => attempt(() => removeEntrant(feed, entrant));
    const remark = entrant.id === you && entrant.status === "entered" ? "You" : STATUSES[entrant.status];
    return h(
      "li",
      { key: entrant.id },
      h("div", entrantName(feed, entrant.id), remark && [" ", h("span.chip", remark)]),
      removable && h("button.quiet", { onclick, "aria-label": `Remove ${entrant.name}` }, "Remove"),
    );
  });
  const list = rows.length > 0 ? h("ul.entries", rows) : h("p.note", "Nobody has entered yet.");
  const title = `Entrants (${entrants.length})`;
  return h(
    "section.panel",
    { "aria-label": "Entrants" },
    status === "open"
      ? [h("h2", title), list, addEntrantButton(feed)]
      : h("details", h("summary", title), list),
  );
}
