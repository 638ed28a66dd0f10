import { withPlayerAt } from "../match/lineups.js";
import { prompt } from "../match/prompt.js";
import { h } from "../ui/dom.js";
import { changed, field, select } from "../ui/fields.js";
import { figure, piece, pitch } from "../ui/pitch.js";
import { surname } from "../words.js";
import { NUMBERS_EXPLAINED, asChoices, nameOf } from "./footballers.js";

/** @type {Station} */
const IN_GOAL = { name: "Keeper", position: "keeper", lane: "centre" };
const DEPTHS = { keeper: 7, defender: 27, midfielder: 54, forward: 80 };
const ACROSS = ["left", "centre", "right"];

/**
 * @param {ElevenASideTable} table
 * @param {Decision} decision
 */
export function teamSheetPrompt(table, decision) {
  const { view, pack, pencil, send } = table;
  const side = /** @type {Side} */ (view.you);
  const answer = table.pencilled ?? decision.actions[0];
  const lineup = answer.lineup ?? {};
  const stations = [IN_GOAL, ...pack.formations[String(answer.formation)].slots];
  const key = (/** @type {number} */ slot) => (slot === 0 ? "GK" : String(slot));

  const formations = decision.actions.map((sheet) =>
    h(
      "button",
      { "aria-pressed": sheet.formation === answer.formation, onclick: () => pencil(sheet) },
      sheet.formation,
    ),
  );
  const figures = stations.map((station, slot) =>
    piece(
      spotOf(station, stations),
      "player",
      figure(side, key(slot), surname(nameOf(view.state, String(lineup[key(slot)])))),
    ),
  );
  const picks = stations.map(({ name }, slot) => {
    const fitting = view.state.teams[side].bench.filter(
      ({ position }) => (position === "keeper") === (slot === 0),
    );
    const onchange = changed((id) => pencil({ ...answer, lineup: withPlayerAt(lineup, key(slot), id) }));
    return field(
      `${key(slot)} · ${name}`,
      select(asChoices(fitting), { value: lineup[key(slot)], onchange }),
    );
  });
  return prompt(
    decision,
    "Hand in your team sheet",
    "Your usual eleven are ready to go. Change the formation or the players if you like.",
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
  );
}

/**
 * Each line of the team spreads evenly across the pitch.
 * @param {Station} station
 * @param {Station[]} stations
 */
function spotOf(station, stations) {
  const line = stations
    .filter(({ position }) => position === station.position)
    .sort((one, other) => ACROSS.indexOf(one.lane) - ACROSS.indexOf(other.lane));
  return { x: DEPTHS[station.position], y: ((line.indexOf(station) + 0.5) * 100) / line.length };
}
