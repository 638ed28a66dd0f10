// How a decision is put to the player.

import { randomText } from "../api/client.js";
import { h } from "../ui/dom.js";
import { minutesAndSeconds, percent, seatName, soon, spelledOut } from "../words.js";
import { timeLeft } from "./playback/pacing.js";

const WARNING_SECONDS = 10;

/**
 * @param {Decision} decision
 * @param {string} title
 * @param {string} explanation enough for somebody who has not read the rules
 * @param {...Child} controls
 */
export function prompt({ id, kind, deadline }, title, explanation, ...controls) {
  return h(
    "section.panel.stack.prompt",
    { key: id, tabindex: -1, "aria-label": title, "data-decision": id, "data-kind": kind },
    h("header", h("h2", title), deadline && countdown(deadline), h("p.note", explanation)),
    controls,
  );
}

/**
 * What either game may have to say: whom it waits for, or that the dice need shaking.
 * @param {Table} table
 */
export function generalPrompt({ decision, view, latest, send }) {
  if (decision?.kind === "add_entropy") {
    const onclick = () => send({ ...decision.actions[0], entropy: randomText() });
    const why = "Your browser adds some chance of its own, so that the host cannot have chosen the dice.";
    return prompt(decision, "Shake the dice", why, h("button.primary.action", { onclick }, "Shake them"));
  }
  const names = latest.waiting_for.map((side) => seatName(latest.seats[side]));
  const waiting = !latest.decision && view.version === latest.version && names.length > 0;
  return waiting && h("p.waiting", `Waiting for ${names.join(" and ")}…`);
}

/**
 * A pause is a decision only for a manager who has asked play to wait.
 * @param {Table} table
 */
export function pausePrompt({ decision, hold }) {
  if (decision?.kind !== "continue") return null;
  const why = `${spelledOut(decision.cause ?? "stoppage")}. Play waits for you.`;
  const onclick = () => hold(false);
  return prompt(decision, "Play is held", why, h("button.primary.action", { onclick }, "Play on"));
}

/**
 * A button for each action, with its odds and any warning. Those that cannot help come last.
 * @param {Table} table
 * @param {Decision} decision
 * @param {(outcome: string) => string} [describe]
 */
export function actionButtons({ send }, { actions }, describe = spelledOut) {
  const button = (/** @type {Command} */ action) => {
    const odds = Object.entries(action.hint?.odds ?? {}).filter(([, chance]) => chance > 0);
    const rows = odds.map(([outcome, chance]) =>
      h(
        "span.odds",
        { style: { "--share": chance } },
        h("span", describe(outcome)),
        " ",
        h("b", percent(chance)),
      ),
    );
    const { label, note, futile } = action.hint ?? {};
    return h(
      "button.action.option",
      { class: futile && "futile", onclick: () => send(action) },
      h("strong", label),
      note && h("small", note),
      rows,
    );
  };
  const futility = (/** @type {Command} */ { hint }) => Number(hint?.futile ?? false);
  return h("div.options", actions.toSorted((one, other) => futility(one) - futility(other)).map(button));
}

/**
 * It goes by the server, whose clock is running even if a tab that is out of sight has yet to catch up.
 * @param {Table} table
 */
export function turnInTitle({ decision, latest }) {
  const deadline = latest.decision?.kind !== "continue" && latest.decision?.deadline;
  return deadline ? `Your turn, by ${soon(deadline)} · ` : decision ? "Your turn · " : "";
}

/**
 * A deadline can pass with the decision still open: after a restart, the server gives the time back.
 * @param {string} deadline
 */
function countdown(deadline) {
  const seconds = Math.floor(timeLeft(deadline) / 1000);
  const left = seconds > 3600 ? `${Math.floor(seconds / 3600)} h` : minutesAndSeconds(seconds);
  const urgent = seconds <= WARNING_SECONDS;
  return [
    h("span.chip", { role: "timer", class: urgent && "urgent" }, seconds > 0 ? `${left} left` : "Answer now"),
    h("span.unseen", { "aria-live": "assertive" }, urgent && "Your time is nearly up."),
  ];
}
