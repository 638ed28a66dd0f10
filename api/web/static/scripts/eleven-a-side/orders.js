// Substitutions, formation and marking: given at any time, and carried out at the next stoppage.

import { handedOver, pausesAtStoppages } from "../match/seat/ways.js";
import { h } from "../ui/dom.js";
import { submitted } from "../ui/fields.js";
import { OPPONENT, counted } from "../words.js";
import { NUMBERS_EXPLAINED, outfielders, playing } from "./footballers.js";
import { formationForm, inWords, markingForm, substitutionForm } from "./order-fields.js";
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
  const hisAssistants = handedOver(latest).includes("orders") && view.version < latest.version;
  const waiting = (hisAssistants ? view.state.orders : orders)[side] ?? [];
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
      formation(table, side),
      marking(table, side),
      h("div.order.plan", h("h3.eyebrow", "Your plan"), planEditor(table, side, plans[side] ?? [])),
    );
  return h(
    "section.panel.stack.orders",
    waiting.length > 0 &&
      h(
        "div.row.spread.given",
        h(
          "ul",
          waiting.map((order) =>
            h("li", h("span.chip", "At the next stoppage"), " ", inWords(view.state, order)),
          ),
        ),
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
  const parts = substitutionForm(team, playing(team), team.bench);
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
 */
function formation(table, side) {
  const team = table.view.state.teams[side];
  return form(table, "Formation", "Order the formation", team.formation, formationForm(table.pack, team));
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
function marking(table, side) {
  const { teams } = table.view.state;
  const [own, theirs] = [outfielders(teams[side]), outfielders(teams[OPPONENT[side]])];
  return form(
    table,
    "Marking: it spoils shots, but a marker is out of position on the ball",
    "Order the marking",
    [...own, ...theirs].map(({ id }) => id).join(),
    markingForm(table.pack, teams[side], own, theirs),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {string} title
 * @param {string} label its button's
 * @param {string | number} key when this changes, its fields start afresh
 * @param {import("./order-fields.js").OrderForm} parts
 */
function form({ send }, title, label, key, { fields, read }) {
  const onsubmit = submitted((answer) => send(read(answer)));
  return h("form.order", { key, onsubmit }, h("h3.eyebrow", title), fields, h("button", label));
}
