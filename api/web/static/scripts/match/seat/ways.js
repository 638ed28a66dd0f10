// How much of a match a manager plays himself, and what he leaves to his stand-in.

import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { OPPONENT } from "../../words.js";

const BY_MAIL_SECONDS = 3600;
const AT_STAKE =
  "This match is rated. If your stand-in takes more than a tenth of your decisions, " +
  "you can lose rating in it but not gain any.";

/**
 * @param {Table} table
 * @param {Way[]} ways
 */
export function waysToPlay(table, ways) {
  const { latest } = table;
  const handed = handedOver(latest);
  const choice = (/** @type {Way} */ { name, about, kinds }) => {
    const chosen = kinds.length === handed.length && kinds.every((kind) => handed.includes(kind));
    const onclick = () => chosen || handOver(table, kinds);
    return h("button.way", { "aria-pressed": chosen, onclick }, h("strong", name), " ", h("span", about));
  };
  return h(
    "section.panel.stack.ways",
    { "aria-label": "How you play" },
    h("h2", "How you play"),
    h("div.stack", ways.map(choice)),
    latest.rated && h("p.note", AT_STAKE),
    handed.length > 0 && !facesAnAi(latest) && pauseSwitch(table),
  );
}

/**
 * Shown while no decision will come to him, whether by his own wish or by the clock's.
 * @param {Table} table
 */
export function absence(table) {
  const { view, latest } = table;
  if (!isAway(table, view) || !isAway(table, latest)) return null;
  return h(
    "section.panel.row.spread",
    h("p", "Your stand-in has your seat, and takes every decision."),
    !latest.result && h("button.primary", { onclick: () => handOver(table, []) }, "Take it back"),
  );
}

/**
 * @param {Table} table
 * @param {string[]} kinds
 */
export async function handOver(table, kinds) {
  const { latest, send } = table;
  const risky = latest.rated && handedOver(latest).length === 0;
  if (risky && !(await ask("Hand this to your stand-in?", "Hand it over", h("p", AT_STAKE)))) return;
  const pause = kinds.length > 0 && wantsPauses(table) ? "stoppages" : null;
  send({ type: "delegate", ai: standIn(table), kinds, pause });
}

/** @param {Table} table */
export async function playOut(table) {
  const agreed = await ask(
    "Let your stand-in play it out?",
    "Play it out",
    h("p", "It takes every decision, and play does not wait for you. The result will count as yours."),
    table.latest.rated && h("p", AT_STAKE),
  );
  if (agreed) table.send({ type: "delegate", ai: standIn(table) });
}

/**
 * Those that this match can come to.
 * @param {Table} table
 */
export function decisionKinds({ rules, latest }) {
  return rules.decision_kinds.filter(
    (kind) => kind !== "kicking_order" || (latest.options.tiebreak ?? "none") !== "none",
  );
}

/** @param {View} view */
export function handedOver(view) {
  return delegation(view)?.kinds ?? [];
}

/**
 * If so, the server is never more than one stoppage ahead of the screen.
 * @param {View} view
 */
export function pausesAtStoppages(view) {
  return delegation(view)?.pause === "stoppages";
}

/** @param {Table} table */
export function standIn({ latest, rules }) {
  return delegation(latest)?.ai ?? rules.stand_in;
}

/** @param {Table} table */
function pauseSwitch(table) {
  const { latest, send } = table;
  const checked = pausesAtStoppages(latest);
  const pause = checked ? null : "stoppages";
  return toggle(
    "Play waits for my screen",
    { checked, onchange: () => send({ type: "delegate", ...delegation(latest), pause }) },
    "Turn it off before you leave, or your opponent will be kept waiting.",
  );
}

/**
 * Pauses hold up an opponent too, so a match by mail starts without them.
 * @param {Table} table
 */
function wantsPauses(table) {
  const { latest } = table;
  if (facesAnAi(latest)) return true;
  if (handedOver(latest).length > 0 && !isAway(table, latest)) return pausesAtStoppages(latest);
  return (latest.clock?.seconds ?? 0) < BY_MAIL_SECONDS;
}

/**
 * @param {Table} table
 * @param {View} view
 */
function isAway(table, view) {
  return decisionKinds(table).every((kind) => handedOver(view).includes(kind)) && !delegation(view)?.pause;
}

/** @param {View} view */
function facesAnAi({ you, seats }) {
  return you !== null && seats[OPPONENT[you]].kind === "ai";
}

/** @param {View} view */
function delegation({ you, delegations }) {
  return you && delegations[you];
}
