// Substitutions, formation and marking: given at any time, and carried out at the next stoppage.

import { handedOver, pausesAtStoppages } from "../match/seat/ways.js";
import { h } from "../ui/dom.js";
import { submitted } from "../ui/fields.js";
import { announce } from "../ui/notices.js";
import { OPPONENT, counted } from "../words.js";
import { NUMBERS_EXPLAINED, outfielders, playing } from "./footballers.js";
import { formationForm, inWords, markingForm, substitutionForm } from "./order-fields.js";
import { orderHistory } from "./order-history.js";
import { planEditor } from "./plan.js";

const ABOUT = "An order stays secret until it is carried out, at the next stoppage.";

/**
 * The players are those on screen. Only the manager's own orders and plan come from further on.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function ordersPanel(table, side) {
  const { view, latest, held, hold, send } = table;
  const paused = pausesAtStoppages(latest);
  // Otherwise the server may be past the stoppage that the screen will show next.
  const inTime = !latest.result && (paused || isSameTime(view.state.clock, latest.state.clock));
  const { orders, plans } = (inTime ? latest : view).state;
  const leftToStandIn = handedOver(latest).includes("orders") && view.version < latest.version;
  const waiting = (leftToStandIn ? view.state.orders : orders)[side] ?? [];
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    hold(!held);
  };
  const forms = () =>
    h(
      "fieldset.stack",
      { disabled: !inTime },
      h("p.note", ABOUT, paused && " Play waits there while this is open.", ` ${NUMBERS_EXPLAINED}`),
      !inTime && h("p.waiting", "Orders can be given as soon as the screen has caught up with play."),
      substitution(table, side, waiting),
      formation(table, side, waiting),
      marking(table, side, waiting),
      h("div.order.plan", h("h3.eyebrow", "Your plan"), planEditor(table, side, plans[side] ?? [])),
    );
  return h(
    "section.panel.stack.orders",
    waiting.length > 0 &&
      h(
        "div.row.spread.given",
        h("ul", waitingOrders(table, side, waiting)),
        h("button", { disabled: !inTime, onclick: () => send({ type: "cancel_orders" }) }, "Withdraw"),
      ),
    h(
      "details",
      { open: held },
      h("summary", { onclick }, "Give an order: substitution, formation, marking or a plan"),
      held && forms(),
    ),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Order[]} waiting
 */
function waitingOrders({ view, events }, side, waiting) {
  const fromStandIn = orderHistory(events, side)
    .filter(({ fate, byStandIn }) => fate === "waiting" && byStandIn)
    .map(({ order }) => inWords(view.state, order));
  return waiting.map((order) => {
    const words = inWords(view.state, order);
    const whose = fromStandIn.includes(words) ? "Your stand-in’s order" : "At the next stoppage";
    return h("li", h("span.chip", whose), " ", words);
  });
}

/**
 * @param {ElevenASideState["clock"]} one
 * @param {ElevenASideState["clock"]} other
 */
function isSameTime(one, other) {
  return one.half === other.half && one.seconds === other.seconds;
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Order[]} waiting
 */
function substitution(table, side, waiting) {
  const { teams, substitutes_allowed: allowed } = table.view.state;
  const team = teams[side];
  const left = allowed - team.came_on.length - waiting.filter(({ type }) => type === "substitute").length;
  if (left <= 0) return h("p.note", "You have no substitutions left.");
  const parts = substitutionForm(team, playing(team).toReversed(), team.bench.toReversed());
  return form(
    table,
    `${counted(left, "substitution")} left`,
    "Order the substitution",
    team.gone.length,
    parts,
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Order[]} waiting
 */
function formation(table, side, waiting) {
  const { formation: present } =
    waiting.findLast((order) => order.type === "change_formation") ?? table.view.state.teams[side];
  return form(
    table,
    `Formation: ${present}`,
    "Order the formation",
    present,
    formationForm(table.pack, present),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Order[]} waiting
 */
function marking(table, side, waiting) {
  const { teams } = table.view.state;
  const { marking: present } = waiting.findLast((order) => order.type === "set_marking") ?? teams[side];
  const [own, theirs] = [outfielders(teams[side]), outfielders(teams[OPPONENT[side]])];
  return form(
    table,
    "Marking: it spoils shots, but a marker is out of position on the ball",
    "Order the marking",
    [...own, ...theirs].map(({ id }) => id).join(),
    markingForm(table.pack, present, own, theirs.toReversed()),
    { type: "set_marking", marking: present },
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {string} title
 * @param {string} label its button's
 * @param {string | number} key when this changes, its fields start afresh
 * @param {import("./order-fields.js").OrderForm} parts
 * @param {Order} [idle] the order that would change nothing
 */
function form({ view, send }, title, label, key, { fields, read }, idle) {
  const onsubmit = submitted((answer) => {
    const order = read(answer);
    const words = inWords(view.state, order);
    if (idle && words === inWords(view.state, idle))
      announce("refusal", `That would change nothing: ${words}.`);
    else send(order);
  });
  return h("form.order", { key, onsubmit }, h("h3.eyebrow", title), fields, h("button", label));
}
