// What has gone wrong, in words, at the foot of the window.

import { h, render } from "./dom.js";

/** @typedef {"connection" | "busy" | "refusal"} Topic */

/** @type {Map<Topic, string>} */
const notices = new Map();

/**
 * @param {Topic} topic
 * @param {string} text
 */
export function announce(topic, text) {
  notices.set(topic, text);
  draw();
}

/** @param {Topic} topic */
export function dismiss(topic) {
  if (notices.delete(topic)) draw();
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function report(error) {
  const leftTheScreen = error instanceof DOMException && error.name === "AbortError";
  if (!leftTheScreen) announce("refusal", explain(error));
}

let attempting = false;

export function isAttempting() {
  return attempting;
}

/**
 * Does what the player asked for, or says why not. One thing at a time, so that a double click counts once.
 * @param {() => Promise<unknown>} deed
 */
export async function attempt(deed) {
  if (attempting) return;
  attempting = true;
  document.body.classList.add("busy");
  dismiss("refusal");
  await deed().catch(report);
  document.body.classList.remove("busy");
  attempting = false;
}

function draw() {
  const close = h("button", { onclick: () => dismiss("refusal") }, "Dismiss");
  render(
    /** @type {HTMLElement} */ (document.getElementById("notices")),
    [...notices].map(([topic, text]) => h("div.notice", h("p", text), topic === "refusal" && close)),
  );
}
