import { randomText } from "../api/client.js";
import { withPlayerAt } from "../match/lineups.js";
import { prompt } from "../match/prompt.js";
import { h } from "../ui/dom.js";
import { changed, field, select } from "../ui/fields.js";
import { figure, piece, pitch } from "../ui/pitch.js";
import { surname } from "../words.js";
import { absences } from "./absences.js";
import { NUMBERS_EXPLAINED, asChoices, nameOf, playing } from "./footballers.js";
import { linedUp, slotKey, spotsOf, stationsOf } from "./formations.js";
import { keptPlan } from "./plan.js";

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
 * Before the start. It begins from what is handed in, or else from the last match's sheet.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function earlyTeamSheet(table, side) {
  const { kick_off: kickOff, state } = table.view;
  const team = state.teams[side];
  const named = Object.fromEntries(playing(team).map(({ id }, slot) => [slotKey(slot), id]));
  const handedIn = team.lineup.some(Boolean) ? sheetOf(team.formation, named) : null;
  if (handedIn && !kickOff) return h("p.panel", `Your team sheet is in: ${team.formation}.`);
  const sheets = [...new Set([team.formation, ...Object.keys(table.pack.formations)])].map((formation) =>
    sheetOf(formation, linedUp(stationsOf(table.pack, formation), squadOf(table, side))),
  );
  if (!kickOff) {
    return h(
      "details.panel",
      h("summary", "Hand in your team sheet now"),
      h("div.stack", h("p.note", "It stays secret until kick-off, and it is final."), editor(table, sheets)),
    );
  }
  const kept = table.occasion?.kept.find(({ type }) => type === "submit_team_sheet");
  const start = handedIn ?? kept ?? sheets[0];
  const shown = table.pencilled ?? start;
  const isIn =
    shown.formation === handedIn?.formation &&
    Object.keys(named).every((slot) => shown.lineup?.[slot] === named[slot]);
  const notYet = handedIn
    ? "You have made changes that are not handed in."
    : `It is not handed in yet.${kept ? " This is your last sheet, with any absent players replaced." : ""}`;
  return h(
    "section.panel.stack",
    { "aria-label": "Your team sheet" },
    h("h2", "Your team sheet"),
    h("p", { role: "status" }, isIn ? "It is handed in. You can change it until kick-off." : notYet),
    editor(table, sheets, start, [...keptPlan(table, side), ...entropyOwed(table, side)]),
  );
}

/**
 * @param {string} formation
 * @param {Command["lineup"]} lineup
 * @returns {Command}
 */
function sheetOf(formation, lineup) {
  return { type: "submit_team_sheet", formation, lineup };
}

/**
 * In the pack's order, whether or not a sheet is in.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
function squadOf({ view, pack }, side) {
  const team = view.state.teams[side];
  const place = (/** @type {Footballer} */ { name }) =>
    pack.players.findIndex((card) => card.team === team.id && card.name === name);
  return [...playing(team), ...team.bench].sort((one, other) => place(one) - place(other));
}

/**
 * Nobody is there to shake the dice of a match by mail, so that goes with the sheet.
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @returns {Command[]}
 */
function entropyOwed({ events }, side) {
  const asked = events.some((event) => event.type === "MatchCreated" && event.entropy);
  const added = events.some((event) => event.type === "EntropyAdded" && event.side === side);
  return asked && !added ? [{ type: "add_entropy", entropy: randomText() }] : [];
}

/**
 * @param {ElevenASideTable} table
 * @param {Command[]} sheets one for each formation, the usual one first
 * @param {Command} [start]
 * @param {Command[]} [alongside] what is sent with the sheet
 */
function editor(table, sheets, start = sheets[0], alongside = []) {
  const { view, pack, pencil, send } = table;
  const side = /** @type {Side} */ (view.you);
  const squad = squadOf(table, side);
  const answer = table.pencilled ?? start;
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
      "div.row.spread.sheet-controls",
      h("div.row", { role: "group", "aria-label": "Formation" }, formations),
      h("button.primary.action", { onclick: () => send(answer, ...alongside) }, "Hand it in"),
    ),
    absences(table, side),
    h("div.team-board", pitch(null, figures)),
    h(
      "details",
      h("summary", "Change players"),
      h("div.stack", h("p.note", NUMBERS_EXPLAINED), h("div.pairs.picks", picks)),
    ),
  ];
}
