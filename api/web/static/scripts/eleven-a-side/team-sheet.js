import { withPlayerAt } from "../match/lineups.js";
import { prompt } from "../match/prompt.js";
import { h } from "../ui/dom.js";
import { changed, field, select } from "../ui/fields.js";
import { figure, piece, pitch } from "../ui/pitch.js";
import { surname } from "../words.js";
import { NUMBERS_EXPLAINED, asChoices, nameOf } from "./footballers.js";
import { linedUp, slotKey, spotsOf, stationsOf } from "./formations.js";

/**
 * @param {ElevenASideTable} table
 * @param {Decision} decision
 */
export function teamSheetPrompt(table, decision) {
  return prompt(
    decision,
    "Hand in your team sheet",
    "Your usual eleven are ready to go. Change the formation or the players if you like.",
    editor(table, decision.actions),
  );
}

/**
 * No decision is open while a seat is vacant, so the server suggests no sheets.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function earlyTeamSheet(table, side) {
  const { formation: own, lineup, bench } = table.view.state.teams[side];
  if (lineup.some(Boolean)) return h("p.panel", `Your team sheet is in: ${own}.`);
  const sheets = [...new Set([own, ...Object.keys(table.pack.formations)])].map((formation) => ({
    type: /** @type {const} */ ("submit_team_sheet"),
    formation,
    lineup: linedUp(stationsOf(table.pack, formation), bench),
  }));
  return h(
    "details.panel",
    h("summary", "Hand in your team sheet now"),
    h("div.stack", h("p.note", "It stays secret until kick-off, and it is final."), editor(table, sheets)),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Command[]} sheets one for each formation, the usual one first
 */
function editor(table, sheets) {
  const { view, pack, pencil, send } = table;
  const side = /** @type {Side} */ (view.you);
  const squad = view.state.teams[side].bench;
  const answer = table.pencilled ?? sheets[0];
  const lineup = answer.lineup ?? {};
  const stations = stationsOf(pack, String(answer.formation));

  const eleven = Object.values(lineup);
  const suggested = sheets.find(({ formation }) => formation === answer.formation)?.lineup ?? {};
  const untouched = Object.values(suggested).every((id) => eleven.includes(id));
  const reshape = (/** @type {Command} */ sheet) => {
    if (sheet.formation === answer.formation) return;
    const chosen = squad.filter(({ id }) => eleven.includes(id));
    const kept = linedUp(stationsOf(pack, String(sheet.formation)), chosen);
    pencil(untouched ? sheet : { ...sheet, lineup: kept });
  };
  const formations = sheets.map((sheet) =>
    h(
      "button",
      { "aria-pressed": sheet.formation === answer.formation, onclick: () => reshape(sheet) },
      sheet.formation,
    ),
  );
  const figures = spotsOf(String(answer.formation), stations).map((spot, slot) =>
    piece(
      spot,
      "player",
      figure(side, slotKey(slot), surname(nameOf(view.state, String(lineup[slotKey(slot)])))),
    ),
  );
  const picks = stations.map(({ name }, slot) => {
    const key = slotKey(slot);
    const fitting = squad.filter(({ position }) => (position === "keeper") === (slot === 0));
    const onchange = changed((id) => pencil({ ...answer, lineup: withPlayerAt(lineup, key, id) }));
    return field(`${key} · ${name}`, select(asChoices(fitting), { value: lineup[key], onchange }));
  });
  return [
    h(
      "div.row.spread",
      h("div.row", { role: "group", "aria-label": "Formation" }, formations),
      h("button.primary.action", { onclick: () => send(answer) }, "Hand it in"),
    ),
    h("div.team-board", pitch(null, figures)),
    h(
      "details",
      h("summary", "Change players"),
      h("div.stack", h("p.note", NUMBERS_EXPLAINED), h("div.pairs.picks", picks)),
    ),
  ];
}
