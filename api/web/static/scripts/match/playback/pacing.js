// Which lines of commentary are shown, and for how long.

import { serverNow } from "../../api/server.js";

/** @type {Record<string, number>} how long a line stays, at normal speed, by its event's type */
const DWELL_MILLISECONDS = {
  GoalScored: 2200,
  HeadToHeadRolled: 1900,
  ShootOutKickTaken: 1900,
  CardShown: 1800,
  HalfEnded: 1800,
  ShotTaken: 1600,
  PlayersSelected: 1200,
  BallReceived: 650,
  AttackStarted: 650,
  PlayerDrafted: 650,
  BoostDealt: 350,
  TacticChosen: 350,
};
const USUAL_DWELL_MILLISECONDS = 1000;

/** The share of a clock that watching may take, unless that would leave plenty anyway. */
const SHARE_FOR_WATCHING = 0.25;
const PLENTY_MILLISECONDS = 90_000;
const LEAST_TO_DECIDE_MILLISECONDS = 20_000;
const TO_END_A_PAUSE_MILLISECONDS = 8000;

/** @param {Line | undefined} line */
export function dwell(line) {
  return DWELL_MILLISECONDS[line?.type ?? ""] ?? USUAL_DWELL_MILLISECONDS;
}

/**
 * The first of these lines to show, if any. When they would not all fit before the player must decide, the
 * earliest are left out, but never a goal.
 * @param {Line[]} lines
 * @param {number} speed
 * @param {View} latest
 */
export function firstToShow(lines, speed, latest) {
  const spare = spareTime(latest) * speed;
  let needed = lines.reduce((sum, line) => sum + dwell(line), 0);
  for (const line of lines) {
    if (needed <= spare || line.type === "GoalScored") return line;
    needed -= dwell(line);
  }
  return undefined;
}

/**
 * Whether even goals must give way to the decision.
 * @param {View} latest
 */
export function isPressing({ decision, clock }) {
  if (!decision?.deadline || !clock || decision.kind === "continue") return false;
  return timeLeft(decision.deadline) < Math.min(LEAST_TO_DECIDE_MILLISECONDS, (clock.seconds * 1000) / 2);
}

/** @param {string} deadline */
export function timeLeft(deadline) {
  return Date.parse(deadline) - serverNow();
}

/** @param {View} latest */
function spareTime({ decision, clock }) {
  if (!decision?.deadline || !clock) return Infinity;
  const most = decision.kind === "continue" ? TO_END_A_PAUSE_MILLISECONDS : PLENTY_MILLISECONDS;
  return timeLeft(decision.deadline) - Math.min(clock.seconds * 1000 * (1 - SHARE_FOR_WATCHING), most);
}
