import { h } from "../ui/dom.js";
import { shirt } from "../ui/icons.js";
import { SIDES, spelledOut } from "../words.js";

/**
 * @param {Statistics} counted
 * @param {Pair<string>} names
 */
export function statistics(counted, names) {
  const { measures, home, away } = counted;
  return h(
    "div.stack",
    h(
      "p.pairs.rivals",
      h("strong.row", shirt("home"), names.home),
      h("strong.row", shirt("away"), names.away),
    ),
    h(
      "ul",
      measures.map((name) => measure(name, home.totals[name], away.totals[name])),
    ),
    SIDES.map((side) => shooters(names[side], counted[side].players)),
  );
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
 * @param {Statistics[Side]["players"]} players
 */
function shooters(team, players) {
  const rows = players
    .filter(({ totals }) => totals.shots > 0)
    .sort((one, other) => other.totals.goals - one.totals.goals || other.totals.shots - one.totals.shots)
    .map(({ name, totals }) =>
      h("tr", h("th", { scope: "row" }, name), h("td", totals.shots), h("td", totals.goals)),
    );
  const head = h("thead", h("tr", h("th", team), h("th", "Shots"), h("th", "Goals")));
  return rows.length > 0 && h("table", head, h("tbody", rows));
}

/** @param {number} amount */
function rounded(amount) {
  return Number.isInteger(amount) ? amount : amount.toFixed(1);
}
