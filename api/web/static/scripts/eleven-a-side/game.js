import { h } from "../ui/dom.js";
import { SIDES, minutesAndSeconds } from "../words.js";
import { ordersPanel } from "./orders.js";
import { zonedPitch } from "./pitch.js";
import { playPrompt } from "./plays.js";
import { teamPanel } from "./team.js";
import { teamSheetPrompt } from "./team-sheet.js";

const HALF_SECONDS = 45 * 60;
const INTERVALS = { team_sheets: "Team sheets", half_time: "Half time", full_time: "Full time" };

/** @type {Game<ElevenASideState, ChartPack>} */
export const elevenASide = {
  board(table) {
    const { decision } = table;
    return [
      decision?.kind === "team_sheet" ? teamSheetPrompt(table, decision) : zonedPitch(table),
      decision && playPrompt(table, decision),
      ordersPanel(table),
    ];
  },

  squads: (table) =>
    h(
      "div.pairs.teams",
      SIDES.map((side) => teamPanel(table, side)),
    ),

  period({ period, clock }) {
    if (period !== "first_half" && period !== "second_half") return INTERVALS[period];
    const time = minutesAndSeconds((clock.half - 1) * HALF_SECONDS + clock.seconds);
    return clock.added_minutes === null ? time : `${time} (+${clock.added_minutes})`;
  },

  teamName: (state, side) => state.teams[side].name,
};
