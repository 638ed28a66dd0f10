import { SIDES } from "../words.js";

/**
 * @param {ElevenASideState} state
 * @param {string} id
 */
export function nameOf({ teams }, id) {
  const everyone = SIDES.flatMap((side) => [
    ...teams[side].lineup,
    ...teams[side].bench,
    ...teams[side].gone,
  ]);
  return everyone.find((player) => player?.id === id)?.name ?? id;
}

/** @param {Team} team */
export function playing({ lineup }) {
  return lineup.filter((player) => player !== null);
}

/** @param {Team} team */
export function outfielders({ lineup }) {
  return lineup.slice(1).filter((player) => player !== null);
}

/**
 * The numbers on his card that a manager picks by.
 * @param {Footballer} player
 */
export function numbers({ position, gk, on_target, in_goal, defence }) {
  return position === "keeper" ? `GK ${gk ?? 0}` : `${on_target}/${in_goal} · d${defence}`;
}

/**
 * @param {Footballer[]} players
 * @param {Team["tiredness"]} [tiredness]
 * @returns {[string, string][]}
 */
export function asChoices(players, tiredness = {}) {
  return players.map((player) => {
    const tired = tiredness[player.id] ? `, ${tiredness[player.id]}% tired` : "";
    return [player.id, `${player.name}, ${player.position} (${numbers(player)})${tired}`];
  });
}

export const NUMBERS_EXPLAINED =
  "In 55/60 · d3, the pair is a player’s shooting (on target, in goal) and d0 to d5 is his defending. " +
  "A lower GK number is better.";
