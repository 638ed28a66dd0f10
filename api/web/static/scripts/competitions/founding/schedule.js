// When a competition's rounds kick off.

import { serverNow } from "../../api/server.js";
import { h } from "../../ui/dom.js";
import { chosenTime, field, select, timeInput } from "../../ui/fields.js";
import { duration } from "../../words.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const WEEK = 7 * DAY;
const INTERVALS = [HOUR / 4, HOUR, DAY, 2 * DAY, 3 * DAY, WEEK, 2 * WEEK];

/** The top of the hour, a week from now. */
export function nextWeek() {
  return new Date(serverNow() + WEEK * 1000).setMinutes(0, 0, 0);
}

/**
 * @param {string | number} first
 * @param {number} [seconds]
 */
export function scheduleFields(first, seconds = WEEK) {
  /** @type {[string, string][]} */
  const choices = [...new Set([...INTERVALS, seconds])].map((each) => [String(each), duration(each)]);
  return [
    field("First kick-off", timeInput("first", first)),
    field("Then every", select(choices, { name: "every", initial: String(seconds) })),
    h("small", `Times are in your own zone, ${ownZone()}. Everybody else sees them in theirs.`),
  ];
}

/** @param {FormData} answer */
export function chosenSchedule(answer) {
  const first = chosenTime(answer, "first");
  return first ? { first, every_seconds: Number(answer.get("every")), zone: ownZone() } : null;
}

function ownZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}
