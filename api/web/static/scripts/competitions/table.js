// A league's table, or each group's.

import { h } from "../ui/dom.js";
import { entrantName } from "./entrants.js";
import { tiebreak } from "./words.js";

const GO_THROUGH = 2;
/** @type {Record<string, string>} */
const RESULTS = { W: "won", D: "drew", L: "lost" };

/** @type {{heading: string, title: string, wide?: boolean, of: (row: TableRow) => Child}[]} */
const COLUMNS = [
  { heading: "P", title: "played", of: (row) => row.played },
  { heading: "W", title: "won", wide: true, of: (row) => row.won },
  { heading: "D", title: "drawn", wide: true, of: (row) => row.drawn },
  { heading: "L", title: "lost", wide: true, of: (row) => row.lost },
  {
    heading: "Goals",
    title: "for and against",
    wide: true,
    of: (row) => `${row.goals_for}–${row.goals_against}`,
  },
  { heading: "GD", title: "goal difference", of: (row) => signed(row.goal_difference) },
  { heading: "Pts", title: "points", of: (row) => h("strong", row.points) },
  { heading: "Form", title: "the last five results, the latest last", of: (row) => form(row.form) },
];

/** @param {CompetitionFeed} feed */
export function tablePanel(feed) {
  const groups = [...new Set(feed.table.map(({ group }) => group))];
  if (groups.length === 0) return null;
  const title = groups[0] ? "Groups" : "Table";
  return h(
    "section.panel.stack",
    { "aria-label": title },
    h("h2", title),
    groups.map((group) => table(feed, group)),
    groups[0] && h("small", "Those above each thick line go through."),
  );
}

/**
 * @param {CompetitionFeed} feed
 * @param {string | null} group
 */
function table(feed, group) {
  const rows = feed.table.filter((row) => row.group === group);
  const headings = COLUMNS.map(({ heading, title, wide }) =>
    h("th", { class: wide && "wide" }, h("abbr", { title }, heading)),
  );
  return h(
    "table.standings.league",
    group && h("caption.eyebrow", `Group ${group}`),
    h("thead", h("tr", h("th", h("abbr", { title: "position" }, "#")), h("th", "Entrant"), headings)),
    h(
      "tbody",
      rows.map((row, index) => line(feed, row, rows[index + 1])),
    ),
  );
}

/**
 * @param {CompetitionFeed} feed
 * @param {TableRow} row
 * @param {TableRow} [below]
 */
function line(feed, row, below) {
  const { separated_by: by } = row;
  const own = row.entrant === feed.competition.you;
  const lastThrough =
    !row.withdrawn && (row.position === GO_THROUGH || (row.position < GO_THROUGH && below?.withdrawn));
  // Before a ball is kicked everybody is level, and that is not news.
  const level = by && by !== "points" && by !== "withdrawal" && below && row.played + below.played > 0;
  return h(
    "tr",
    { class: [own && "own", row.group && lastThrough && "cut"] },
    h("td", row.position),
    h(
      "th",
      { scope: "row" },
      own && h("span.unseen", "You: "),
      entrantName(feed, row.entrant),
      row.withdrawn && [" ", h("span.chip", "Withdrawn")],
      level && h("small", `Ahead on ${tiebreak(by)}`),
    ),
    COLUMNS.map(({ wide, of }) => h("td", { class: wide && "wide" }, of(row))),
  );
}

/** @param {string} letters */
function form(letters) {
  const results = [...letters];
  const label = results.map((letter) => RESULTS[letter]).join(", ");
  const marks = results.map((letter) => h("span", { class: RESULTS[letter] }, letter));
  return label && h("span.form", { role: "img", "aria-label": label }, marks);
}

/** @param {number} difference */
function signed(difference) {
  return difference < 0 ? `−${-difference}` : difference > 0 ? `+${difference}` : 0;
}
