// A plan: secret orders, each given once, at the first stoppage at which its condition holds.

import { perform } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/fields.js";
import { OPPONENT, isVacant } from "../words.js";
import { playing } from "./footballers.js";
import { linedUp, stationsOf } from "./formations.js";
import { formationForm, markingForm, plannedInWords, substitutionForm } from "./order-fields.js";

/** @type {Record<Order["type"], string>} */
const TITLES = {
  substitute: "Plan a substitution",
  change_formation: "Plan a formation",
  set_marking: "Plan marking",
};
const MOST_ORDERS = 20;
const LAST_MINUTE = 120;
/** @type {(string | undefined)[]} */
const HAND_INS = ["submit_team_sheet", "set_plan"];
const ABOUT =
  "Each order is given once, at the first stoppage at which all its conditions hold, even if you are away. " +
  "Those that fall due together are given from the top. The plan is secret, and every change is saved.";

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function earlyPlan(table, side) {
  const [kept] = keptPlan(table, side);
  const plan = kept?.orders ?? table.latest.state.plans[side] ?? [];
  const title = plan.length > 0 ? `Your plan (${plan.length})` : "Leave a plan";
  return h(
    "details.panel",
    h("summary", title),
    kept && h("p", "This is your last plan. It is handed in with your sheet, or as soon as you change it."),
    planEditor(table, side, plan),
  );
}

/**
 * The last match's plan, until anything has been handed in for this one.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function keptPlan({ occasion, events, latest }, side) {
  if (latest.status !== "waiting") return [];
  const begun = events.some(
    (event) =>
      event.type === "CommandAccepted" && event.side === side && HAND_INS.includes(event.command?.type),
  );
  return begun ? [] : (occasion?.kept.filter(({ orders }) => orders?.length) ?? []);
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
    const words = plannedInWords(state, planned);
    const others = plan.toSpliced(index, 1);
    const button = (/** @type {string} */ label, /** @type {PlannedOrder[]} */ orders) =>
      h("button", { "aria-label": `${label}: ${words}`, onclick: () => save(orders) }, label);
    return h(
      "li",
      h("span", words),
      index > 0 && button("Up", others.toSpliced(index - 1, 0, planned)),
      h(
        "button",
        { "aria-label": `Edit: ${words}`, onclick: () => write(table, side, planned.do.type, planned) },
        "Edit",
      ),
      button("Remove", others),
    );
  });
  const additions = plannable(table, side).map((type) =>
    h("button", { onclick: () => write(table, side, type) }, TITLES[type]),
  );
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
 * Marking must wait until the other side's team is known.
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @returns {Order["type"][]}
 */
function plannable({ view }, side) {
  const seat = view.seats[OPPONENT[side]];
  const known = seat.team || !isVacant(seat);
  return known ? ["substitute", "change_formation", "set_marking"] : ["substitute", "change_formation"];
}

/**
 * Asks for an order, and adds it to the plan or puts it in place of the `old` one.
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Order["type"]} type
 * @param {PlannedOrder} [old]
 */
function write(table, side, type, old) {
  const form = orderForm(table, side, type, old?.do);
  const save = (/** @type {FormData} */ answer) => {
    // Some of the plan may have been carried out while the dialog was open.
    const plan = keptPlan(table, side)[0]?.orders ?? table.present().state.plans[side] ?? [];
    const index = old ? plan.findIndex((each) => JSON.stringify(each) === JSON.stringify(old)) : plan.length;
    if (index < 0) throw new Error("That order has been given meanwhile, so it can no longer be changed.");
    const planned = { when: chosenCondition(answer), do: form.read(answer) };
    return table.submit({ type: "set_plan", orders: plan.toSpliced(index, 1, planned) });
  };
  const conditions = conditionFields(table.view.state, side, old?.when ?? {});
  return perform(TITLES[type], old ? "Save it" : "Add it", save, conditions, form.fields);
}

/**
 * Anybody still in the match can be named, because he may be playing by then.
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Order["type"]} type
 * @param {Order} [old]
 */
function orderForm({ view, pack, present }, side, type, old) {
  const { [side]: team, [OPPONENT[side]]: rivals } = view.state.teams;
  if (type === "change_formation") {
    const initial = old?.type === type ? old.formation : undefined;
    // Only after another change can it make sense to plan the formation that the team has now.
    const changes = (present().state.plans[side] ?? []).filter((each) => each.do.type === type).length;
    const stays = playing(team).length > 0 && changes <= Number(Boolean(old));
    const other = Object.keys(pack.formations).find((name) => name !== team.formation);
    return formationForm(pack, stays ? team.formation : null, initial ?? other);
  }
  const [starters, reserves] = likelyEleven(pack, team);
  if (type === "substitute") {
    const on = playing(team).length > 0 ? reserves : [...reserves, ...starters];
    return substitutionForm(team, [...starters, ...reserves], on, old?.type === type ? old : undefined);
  }
  const outfield = (/** @type {Footballer[]} */ players) =>
    players.filter(({ position }) => position !== "keeper");
  const markers = outfield([...starters.toReversed(), ...reserves]);
  const marked = outfield(likelyEleven(pack, rivals).flat());
  return markingForm(pack, old?.type === type ? old.marking : team.marking, markers, marked);
}

/**
 * Those who play and those who do not, each from the forwards back. Until a sheet is known, the usual eleven play.
 * @param {ChartPack} pack
 * @param {Team} team
 */
function likelyEleven(pack, team) {
  if (playing(team).length > 0) return [playing(team).toReversed(), team.bench.toReversed()];
  const usual = Object.values(linedUp(stationsOf(pack, team.formation), team.bench));
  const starters = usual.flatMap((id) => team.bench.find((player) => player.id === id) ?? []);
  return [starters.toReversed(), team.bench.filter(({ id }) => !usual.includes(id)).toReversed()];
}

/**
 * @param {ElevenASideState} state
 * @param {Side} side
 * @param {Condition} initial
 */
function conditionFields({ teams }, side, initial) {
  const minute = h("input", {
    name: "minute",
    type: "number",
    min: 0,
    max: LAST_MINUTE,
    placeholder: "Any",
    defaultValue: initial.minute ?? "",
  });
  const score = select(
    [
      ["", "Whatever it is"],
      ["ahead", "We are ahead"],
      ["level", "It is level"],
      ["behind", "We are behind"],
    ],
    { name: "score", initial: initial.score },
  );
  const squad = (/** @type {Team} */ team) => [...playing(team), ...team.bench];
  // Through the API, a plan can also wait for an opponent's booking.
  const opponent = squad(teams[OPPONENT[side]]).filter(({ id }) => id === initial.booked);
  /** @type {[string, string][]} */
  const players = [...squad(teams[side]), ...opponent].map(({ id, name }) => [id, name]);
  return [
    h("div.pairs", field("From minute", minute), field("Score", score)),
    field(
      "Once this player is booked",
      select([["", "No such condition"], ...players], { name: "booked", initial: initial.booked }),
    ),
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
