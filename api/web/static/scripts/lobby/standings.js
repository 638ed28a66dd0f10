import { h } from "../ui/dom.js";

const COLUMNS = /** @type {const} */ (["played", "won", "drawn", "lost"]);

/**
 * @param {RuleSet[]} rulesets
 * @param {Standing[]} standings
 * @param {Account | null} account
 */
export function standingsPanel(rulesets, standings, account) {
  const tables = rulesets.map(({ id, name }) => {
    const rows = standings.filter(({ ruleset }) => ruleset === id);
    return rows.length > 0 && table(name, rows, account);
  });
  const none = h("p.note", "No rated match yet. One counts when both managers are accounts or AIs.");
  return h("section.panel.stack", h("h2", "Standings"), standings.length > 0 ? tables : none);
}

/**
 * @param {string} game
 * @param {Standing[]} standings
 * @param {Account | null} account
 */
function table(game, standings, account) {
  const headings = COLUMNS.map((title) => h("th", h("abbr", { title }, title[0].toUpperCase())));
  const rows = standings.map((standing) => {
    const remark = standing.ai ? "AI" : standing.manager === account?.id && "You";
    return h(
      "tr",
      h("th", { scope: "row" }, standing.name, " ", remark && h("span.chip", remark)),
      COLUMNS.map((column) => h("td", standing[column])),
      h("td", h("strong", Math.round(standing.elo))),
    );
  });
  return h(
    "table",
    h("caption.eyebrow", game),
    h("thead", h("tr", h("th", "Manager"), headings, h("th", "Elo"))),
    h("tbody", rows),
  );
}
