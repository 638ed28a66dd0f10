// The scorers, and those who have been shown cards.

import { tell } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { cardIcon } from "../ui/icons.js";
import { entrantName } from "./entrants.js";

const AT_FIRST = 5;

/** @typedef {[heading: Child, figure: "goals" | "yellow_cards" | "sent_off"]} Column */

/** @param {CompetitionFeed} feed */
export function playersPanels(feed) {
  return [
    panel(feed, "Scorers", feed.scorers, [["Goals", "goals"]]),
    panel(feed, "Discipline", feed.offenders, [
      [cardIcon("yellow"), "yellow_cards"],
      [cardIcon("red"), "sent_off"],
    ]),
  ];
}

/**
 * @param {CompetitionFeed} feed
 * @param {string} title
 * @param {PlayerRecord[]} records
 * @param {Column[]} columns
 */
function panel(feed, title, records, columns) {
  const onclick = () =>
    tell(title, "Close", h("div.all-players", { tabindex: 0 }, table(feed, records, columns)));
  return (
    records.length > 0 &&
    h(
      "section.panel",
      { "aria-label": title },
      h("h2", title),
      table(feed, records.slice(0, AT_FIRST), columns),
      records.length > AT_FIRST && h("button.quiet", { onclick }, "Show more"),
    )
  );
}

/**
 * @param {CompetitionFeed} feed
 * @param {PlayerRecord[]} records
 * @param {Column[]} columns
 */
function table(feed, records, columns) {
  const rows = records.map((record) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        record.name,
        h("small", entrantName(feed, record.entrant, { linked: false })),
      ),
      columns.map(([, figure]) => h("td", record[figure])),
    ),
  );
  const headings = columns.map(([heading]) => h("th", heading));
  return h("table.players", h("thead", h("tr", h("th", "Player"), headings)), h("tbody", rows));
}
