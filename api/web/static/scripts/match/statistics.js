import { h } from "../ui/dom.js";
import { ballIcon, cardIcon, shirt } from "../ui/icons.js";
import { SIDES, spelledOut } from "../words.js";
import { expectedGoalsChart } from "./expected-goals.js";

/**
 * @param {Statistics} counted
 * @param {Table} table
 * @param {Game} game
 */
export function statistics(counted, table, game) {
  const { names } = table;
  const { incidents, home, away } = counted;
  const kicks = home.totals.shoot_out_kicks + away.totals.shoot_out_kicks;
  const measures = counted.measures.filter((name) => kicks > 0 || !name.startsWith("shoot_out"));
  return h(
    "div.stack",
    h(
      "p.pairs.rivals",
      h("strong.row", shirt("home"), names.home),
      h("strong.row", shirt("away"), names.away),
    ),
    expectedGoalsChart(table, game.chances),
    incidents.length > 0 && h("ol.incidents", { "aria-label": "Goals and cards" }, incidents.map(incident)),
    SIDES.map((side) => game.shotMap?.(table, side)),
    h(
      "ul",
      measures.map((name) => measure(name, home.totals[name], away.totals[name])),
    ),
    SIDES.map((side) => shooters(names[side], counted[side])),
  );
}

/** @param {Incident} incident */
function incident({ kind, side, name, moment }) {
  const mark =
    kind === "goal" || kind === "own_goal"
      ? h("span", { role: "img", "aria-label": "goal" }, ballIcon())
      : cardIcon(/** @type {Card} */ (kind));
  return h("li.row", shirt(side), h("small", moment), mark, name, kind === "own_goal" && " (own goal)");
}

/**
 * @param {string} name
 * @param {number} home
 * @param {number} away
 */
function measure(name, home, away) {
  const total = home + away;
  return h(
    "li.measure",
    h("b", rounded(home)),
    h("span", spelledOut(name)),
    h("b", rounded(away)),
    h("span.split", { class: total === 0 && "none", style: { "--share": total && home / total } }),
  );
}

/**
 * @param {string} team
 * @param {Statistics[Side]} counted
 */
function shooters(team, { players, own_goals: ownGoals }) {
  const rows = players
    .filter(({ totals }) => totals.shots > 0)
    .sort((one, other) => other.totals.goals - one.totals.goals || other.totals.shots - one.totals.shots)
    .map(({ name, totals }) =>
      h("tr", h("th", { scope: "row" }, name), h("td", totals.shots), h("td", totals.goals)),
    );
  if (ownGoals > 0) rows.push(h("tr", h("th", { scope: "row" }, "Own goals"), h("td"), h("td", ownGoals)));
  const head = h("thead", h("tr", h("th", team), h("th", "Shots"), h("th", "Goals")));
  return rows.length > 0 && h("table", head, h("tbody", rows));
}

/** @param {number} amount */
function rounded(amount) {
  return Number.isInteger(amount) ? amount : amount.toFixed(1);
}
