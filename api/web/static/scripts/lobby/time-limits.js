// The time allowed for each decision, and for a match to start.

import { serverNow } from "../api/server.js";
import { select } from "../ui/fields.js";

/** @param {string} [initial] seconds */
export function clockChoice(initial) {
  return select(
    [
      ["", "No limit"],
      ["30", "30 seconds"],
      ["120", "2 minutes"],
      ["86400", "A day"],
    ],
    { name: "clock", initial },
  );
}

/** @param {FormData} answer */
export function chosenClock(answer) {
  const seconds = Number(answer.get("clock"));
  const timeouts = Number(answer.get("hand-over"));
  return seconds ? { seconds, ...(timeouts > 0 && { hand_over_after: timeouts }) } : null;
}

export function handOverChoice() {
  return select(
    [
      ["", "Never"],
      ["1", "After 1 timeout"],
      ["2", "After 2 timeouts in a row"],
      ["3", "After 3 timeouts in a row"],
    ],
    { name: "hand-over" },
  );
}

export function startChoice() {
  return select(
    [
      ["", "No limit"],
      ["600", "10 minutes"],
      ["3600", "An hour"],
      ["86400", "A day"],
      ["604800", "A week"],
    ],
    { name: "start" },
  );
}

/** @param {FormData} answer */
export function chosenStart(answer) {
  const seconds = Number(answer.get("start"));
  return seconds ? secondsFromNow(seconds) : null;
}

/** @param {number} seconds */
export function secondsFromNow(seconds) {
  return new Date(serverNow() + 1000 * seconds).toISOString();
}
