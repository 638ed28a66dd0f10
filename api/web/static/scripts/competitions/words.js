// A competition's values, as people read them.

import { serverNow } from "../api/server.js";
import { counted, duration, kickOffTime, spelledOut, timeLimits } from "../words.js";

/** @type {Record<Format, {name: string, about: string}>} */
export const FORMATS = {
  league: { name: "League", about: "Everyone meets everyone. Up to 32." },
  cup: { name: "Cup", about: "Lose, and you are out. Up to 128." },
  groups: { name: "Groups and a cup", about: "Each group’s best two go through. Up to 128." },
};

/** @type {Record<string, string>} */
const TIEBREAKS = { goals_for: "goals scored", head_to_head: "head-to-head results" };

/** @type {Record<string, string>} */
const SWITCH = { true: "on", false: "off" };

export const SETTLEMENTS = {
  play: null,
  default: "Won by default",
  double_default: "Both sides defaulted",
  award: "Awarded",
  striking_out: "Struck out",
};

/**
 * Whether it was settled on paper, and not on the pitch.
 * @param {Fixture} fixture
 */
export function isUnplayed({ settled_by: by }) {
  return by !== null && by !== "play";
}

/**
 * Whether its kick-off is still to come.
 * @param {Fixture} fixture
 */
export function isEarly({ kick_off: kickOff, status }) {
  return status !== "settled" && kickOff !== null && Date.parse(kickOff) > serverNow();
}

/** @param {string} id */
export function tiebreak(id) {
  return TIEBREAKS[id] ?? id.replaceAll("_", " ");
}

/**
 * @param {CompetitionFacts} competition
 * @param {RuleSet[]} rulesets
 */
export function kindOf({ ruleset, format, visibility, seeded }, rulesets) {
  const game = rulesets.find(({ id }) => id === ruleset)?.name;
  const marks = [visibility === "unlisted" && "Unlisted", seeded && "Chosen seed"];
  return [game, FORMATS[format].name, ...marks].filter(Boolean).join(" · ");
}

/** @param {CompetitionFacts} competition */
export function progress({ status, round, rounds, places_left: places }) {
  if (status === "open") return places > 0 ? `${counted(places, "place")} open` : "Waiting to start";
  if (status === "running") return `Round ${round} of ${rounds}`;
  return status === "finished" ? "Finished" : "Cancelled";
}

/** @param {Competition} competition */
export function regulations({
  format,
  legs,
  tiebreaks,
  options,
  seeded,
  round_seconds: seconds,
  schedule,
  play,
  entropy,
}) {
  const order = [...tiebreaks.map(tiebreak), "lots"].join(", then ");
  const drawn = options.tiebreak === "extra_time" ? "extra time, then penalties" : "penalties";
  return [
    format !== "cup" &&
      `Each pair${format === "groups" ? " in a group" : ""} meets ${legs === 2 ? "twice" : "once"}.`,
    format !== "cup" && `Those level on points are separated by ${order}.`,
    format !== "league" && `A drawn tie goes to ${drawn}.`,
    schedule &&
      `A round kicks off every ${duration(schedule.every_seconds).replace(/^1 /, "")}, from ${kickOffTime(schedule.first)}.`,
    play === "by_mail" && "It is played by mail, from each manager’s team sheet and plan.",
    entropy && "The entrants add chance of their own to the draw and the dice.",
    seconds && play !== "by_mail" && `A round has ${duration(seconds)}, and then stand-ins finish it.`,
    seeded && "The organiser chose the seed, so they can know the draw and the dice.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Whatever is not as in a usual match.
 * @param {Competition} competition
 * @param {RuleSet[]} rulesets
 */
export function matchRules({ ruleset, pack, options, clock }, rulesets) {
  const rules = rulesets.find(({ id }) => id === ruleset);
  const packName = rules?.packs.find(({ id }) => id === pack)?.name ?? "custom";
  const unusual = rules?.options
    .filter(({ id, default: usual }) => id !== "tiebreak" && (options[id] ?? usual) !== usual)
    .map(({ id }) => `${spelledOut(id)}: ${SWITCH[String(options[id])] ?? options[id]}.`);
  return [
    timeLimits({ clock, starts_by: null }),
    pack !== rules?.packs[0].id && `Pack: ${packName}.`,
    ...(unusual ?? []),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {BracketRound[]} bracket
 * @param {number} round
 */
export function roundName(bracket, round) {
  return bracket.find((each) => each.round === round)?.name ?? `Round ${round}`;
}

/**
 * Who will fill a place in a tie.
 * @param {Fixture} tie
 * @param {Side} side
 */
export function awaited({ qualifiers, status }, side) {
  if (status === "settled") return "Nobody";
  const { group, place } = qualifiers?.[side] ?? {};
  return group ? `Group ${group} ${place === 1 ? "winner" : "runner-up"}` : "To be decided";
}
