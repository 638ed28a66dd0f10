// A plan: secret orders, each given once, at the first stoppage at which its condition holds.

import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { OPPONENT, isVacant } from "../words.js";
import { nameOf, playing } from "./footballers.js";
import { formationForm, inWords, markingForm, substitutionForm } from "./order-fields.js";

const MOST_ORDERS = 20;
const LAST_MINUTE = 120;
const ABOUT =
  "Each order is given once, at the first stoppage at which all its conditions hold, even if you are away. " +
  "Those that fall due together are given from the top. The plan is secret, and every change is saved.";

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function earlyPlan(table, side) {
  const plan = table.latest.state.plans[side] ?? [];
  const title = plan.length > 0 ? `Your plan (${plan.length})` : "Leave a plan";
  return h("details.panel", h("summary", title), planEditor(table, side, plan));
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {PlannedOrder[]} plan
 */
export function planEditor(table, side, plan) {
  const { state } = table.view;
  const save = (/** @type {PlannedOrder[]} */ orders) => table.send({ type: "set_plan", orders });
  const rows = plan.map((planned, index) => {
    const words = `${condition(state, planned.when)}: ${inWords(state, planned.do)}`;
    const others = plan.toSpliced(index, 1);
    const button = (/** @type {string} */ label, /** @type {PlannedOrder[]} */ orders) =>
      h("button", { "aria-label": `${label}: ${words}`, onclick: () => save(orders) }, label);
    return h(
      "li",
      h("span", words),
      index > 0 && button("Up", others.toSpliced(index - 1, 0, planned)),
      button("Remove", others),
    );
  });
  const additions = orderForms(table, side).map(([title, form]) => {
    const onclick = async () => {
      const answer = await ask(title, "Add it", conditionFields(state, side), form.fields);
      if (!answer) return;
      // Some of the plan may have been carried out while the dialog was open.
      const current = table.present().state.plans[side] ?? [];
      save([...current, { when: chosenCondition(answer), do: form.read(answer) }]);
    };
    return h("button", { onclick }, title);
  });
  return h(
    "div.stack.plan-editor",
    h("p.note", ABOUT),
    rows.length > 0 && h("ol", rows),
    plan.length < MOST_ORDERS
      ? h("div.row", additions)
      : h("p.note", `A plan has at most ${MOST_ORDERS} orders.`),
  );
}

/**
 * Anybody still in the match can be named, because he may be playing by then.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
function orderForms({ view, pack }, side) {
  const { [side]: team, [OPPONENT[side]]: rivals } = view.state.teams;
  const outfield = (/** @type {Team} */ each) =>
    available(each).filter(({ position }) => position !== "keeper");
  /** @type {[string, import("./order-fields.js").OrderForm][]} */
  const forms = [
    ["Plan a substitution", substitutionForm(team, available(team), team.bench)],
    ["Plan a formation", formationForm(pack, team)],
  ];
  const seat = view.seats[OPPONENT[side]];
  if (seat.team || !isVacant(seat)) {
    forms.push(["Plan marking", markingForm(pack, team, outfield(team), outfield(rivals))]);
  }
  return forms;
}

/**
 * The lists of players run backwards, from the forwards, so this puts those who are playing at their top.
 * @param {Team} team
 */
function available(team) {
  return [...team.bench, ...playing(team)];
}

/**
 * @param {ElevenASideState} state
 * @param {Side} side
 */
function conditionFields({ teams }, side) {
  const minute = h("input", { name: "minute", type: "number", min: 0, max: LAST_MINUTE, placeholder: "Any" });
  const score = select(
    [
      ["", "Whatever it is"],
      ["ahead", "We are ahead"],
      ["level", "It is level"],
      ["behind", "We are behind"],
    ],
    { name: "score" },
  );
  /** @type {[string, string][]} */
  const players = [...playing(teams[side]), ...teams[side].bench].map(({ id, name }) => [id, name]);
  return [
    h("div.pairs", field("From minute", minute), field("Score", score)),
    field("Once this player is booked", select([["", "No such condition"], ...players], { name: "booked" })),
  ];
}

/**
 * @param {FormData} answer
 * @returns {Condition}
 */
function chosenCondition(answer) {
  const [minute, score, booked] = ["minute", "score", "booked"].map((name) => String(answer.get(name)));
  const state = /** @type {Condition["score"]} */ (score || null);
  return { minute: minute ? Number(minute) : null, score: state, booked: booked || null };
}

/**
 * @param {ElevenASideState} state
 * @param {Condition} when
 */
function condition(state, { minute, score, booked }) {
  const ifs = [score, booked && `${nameOf(state, booked)} is booked`].filter(Boolean).join(" and ");
  if (minute) return `From minute ${minute}${ifs && `, if ${ifs}`}`;
  return ifs ? `If ${ifs}` : "At the first stoppage";
}
