// The decisions that come up in play, each option with its odds.

import { actionButtons, prompt } from "../match/prompt.js";
import { counted, percent, spelledOut } from "../words.js";
import { nameOf } from "./footballers.js";
import { whereabouts } from "./pitch.js";

/** The basic roll may set the option aside for one of these, and does so alike for every option. */
const CHARTS = ["power_rating", "work_rate", "x_reading", "formation"];
const ANY_CHART = "chart";

/** @type {Record<string, string>} */
const OUTCOMES = {
  [ANY_CHART]: "A team chart overrules",
  lose: "Ball lost",
  foul: "Fouled",
  concede_foul: "Foul given away",
  opposing_breakaway: "They break away",
  throw_in: "Throw-in",
  opposing_throw_in: "Their throw-in",
  takes_ball: "Takes the ball",
  yellow: "Yellow card",
  second_yellow: "Sent off",
  red: "Sent off",
};

/**
 * @param {ElevenASideTable} table
 * @param {Decision} decision
 */
export function playPrompt(table, decision) {
  const { state, you } = table.view;
  const where = state.ball && whereabouts(state.ball, you);
  const carrier = state.ball?.player ? nameOf(state, state.ball.player) : "Their player";
  /** @type {Record<string, [string, string]>} */
  const wording = {
    play: [
      `${carrier} is on the ball ${where}`,
      "Work it towards their goal, zone by zone. No option is safe: a team chart may overrule " +
        "whichever you chose, and the two teams’ power, work rate or style decides what happens.",
    ],
    challenge: [
      `Make a challenge ${where}?`,
      "A better defender wins the ball more often, and is booked less.",
    ],
    offside_trap: [
      `${carrier} is about to shoot ${where}`,
      "The trap may catch him offside. If it fails, he is likelier to score.",
    ],
    free_kick: [`A direct free kick ${where}`, "Choose how it is struck."],
  };
  if (!wording[decision.kind]) return null;
  const actions = decision.actions.map(withSimplerOdds);
  return prompt(
    decision,
    ...wording[decision.kind],
    actionButtons(table, { ...decision, actions }, describe),
  );
}

/**
 * @param {Command} action
 * @returns {Command}
 */
function withSimplerOdds(action) {
  if (!action.hint?.odds) return action;
  /** @type {Record<string, number>} */
  const odds = {};
  for (const [outcome, chance] of Object.entries(action.hint.odds)) {
    const name = CHARTS.includes(outcome) ? ANY_CHART : outcome;
    odds[name] = (odds[name] ?? 0) + chance;
  }
  return { ...action, hint: { ...action.hint, odds, note: shorterNote(action.hint) } };
}

/**
 * The first sentence of a play's note explains the charts, which the prompt does once for all the options.
 * @param {NonNullable<Command["hint"]>} hint
 */
function shorterNote({ note, risk }) {
  if (typeof risk !== "number") return note;
  const rest = note?.split(/(?<=\.) /).slice(1) ?? [];
  return [`Loses the ball ${percent(risk)} in all.`, ...rest].join(" ");
}

/** @param {string} outcome */
function describe(outcome) {
  const [, zones] = /^gain_(\d+)$/.exec(outcome) ?? [];
  return zones ? `Gain ${counted(Number(zones), "zone")}` : (OUTCOMES[outcome] ?? spelledOut(outcome));
}
