import { shootOutBoard } from "../match/shoot-out.js";
import { h } from "../ui/dom.js";
import { CERTAIN, SIDES, minutesAndSeconds, spelledOut } from "../words.js";
import { nameOf } from "./footballers.js";
import { ordersPanel } from "./orders.js";
import { outcomesPanel } from "./outcomes.js";
import { zonedPitch } from "./pitch.js";
import { earlyPlan } from "./plan.js";
import { playPrompt } from "./plays.js";
import { shotMap } from "./shot-map.js";
import { teamPanel } from "./team.js";
import { earlyTeamSheet, teamSheetPrompt } from "./team-sheet.js";

/** The minute at which each half starts. The last two are extra time. */
const KICK_OFFS = [0, 45, 90, 105];
/** @type {Record<string, string>} */
const INTERVALS = {
  team_sheets: "Team sheets",
  half_time: "Half time",
  extra_time_break: "Extra time: a break",
  shoot_out: "Penalties",
  full_time: "Full time",
};

/** The lines of a move that comes to nothing. */
const ROUTINE = [
  "BallReceived",
  "PlayMade",
  "ChartRead",
  "PowerContested",
  "LooseBallContested",
  "XChartDrawn",
];
const LINES_BEFORE_A_SHOT = 1;

/** @type {Game<ElevenASideState, ChartPack>} */
export const elevenASide = {
  board(table) {
    const { decision, seated } = table;
    const { you, state } = table.view;
    if (state.shoot_out)
      return [shootOutBoard(table, state.shoot_out, (id) => nameOf(state, id)), outcomesPanel(table)];
    return [
      decision?.kind === "team_sheet" ? teamSheetPrompt(table, decision) : zonedPitch(table),
      decision && playPrompt(table, decision),
      seated && you && (state.period === "team_sheets" ? earlyPlan(table, you) : ordersPanel(table, you)),
      outcomesPanel(table),
    ];
  },

  preparations(table) {
    const { you } = table.view;
    return you && [earlyTeamSheet(table, you), earlyPlan(table, you)];
  },

  ways: [
    { name: "Every touch", about: "You decide every play on the ball.", kinds: [] },
    {
      name: "Big moments",
      about: "You decide challenges, offside traps and free kicks.",
      kinds: ["play"],
    },
    {
      name: "From the bench",
      about: "Watch the highlights and give orders. About five minutes.",
      kinds: ["play", "challenge", "offside_trap", "free_kick"],
    },
  ],

  highlights(ahead, handed) {
    if (!handed.includes("play")) return ahead;
    const leadsToAShot = (/** @type {number} */ index) =>
      ahead.slice(index, index + 1 + LINES_BEFORE_A_SHOT).some(({ type }) => type === "ShotTaken");
    return ahead.filter(({ type }, index) => !ROUTINE.includes(type) || leadsToAShot(index));
  },

  squads: (table) =>
    h(
      "div.pairs.teams",
      SIDES.map((side) => teamPanel(table, side)),
    ),

  period({ period, clock, shoot_out: shootOut }) {
    if (shootOut) return `Penalties ${shootOut.score.home}–${shootOut.score.away}`;
    if (INTERVALS[period]) return INTERVALS[period];
    const time = minutesAndSeconds(KICK_OFFS[clock.half - 1] * 60 + clock.seconds);
    const added = clock.added_minutes === null ? "" : ` (+${clock.added_minutes})`;
    return `${spelledOut(period).replace("time ", "time, ")} · ${time}${added}`;
  },

  teamName: (state, side) => state.teams[side].name,

  chances: {
    halves: [45, 45, 15, 15],
    timeTaken: (event) => ("seconds" in event ? (event.seconds ?? 0) / 60 : 0),
    worth(events, index) {
      const event = events[index];
      return event.type === "ShotTaken" || event.type === "ChartRead" ? (event.chance ?? 0) / CERTAIN : 0;
    },
  },

  shotMap,
};
