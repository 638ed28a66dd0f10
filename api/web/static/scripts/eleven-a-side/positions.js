// Where each of the twenty-two is drawn. The rules place only the ball, so the rest keep their formation around it.

import { facing } from "../ui/pitch.js";
import { SIDES } from "../words.js";
import { spotsOf, stationsOf } from "./formations.js";

/** @typedef {Spot & {side: Side, slot: number, player: Footballer}} Placed */

const GOAL_LINE = 3;
/**
 * How far up the pitch each line stands, by the number of lines. None meets a line of the other side.
 * @type {Record<number, number[]>}
 */
const DEPTHS = { 3: [18, 40, 68], 4: [18, 40, 54, 68] };
/** The share of the ball's distance from the halfway line by which both teams follow it. */
const DRIFT = 0.16;
/** What the man on the ball needs around him. */
const ROOM = { x: 6, y: 16 };

/**
 * Eleven places for each side, with null for a player who has gone and was not replaced.
 * @param {ElevenASideState} state
 * @param {ChartPack} pack
 * @param {Spot | null} ball
 * @returns {(Placed | null)[]}
 */
export function positions(state, pack, ball) {
  const drift = ball ? (ball.x - 50) * DRIFT : 0;
  const carrier = state.ball?.player;
  return SIDES.flatMap((side) => {
    const { formation, lineup } = state.teams[side];
    return shapeOf(pack, formation).map((station, slot) => {
      const player = lineup[slot];
      if (!player) return null;
      const { x, y } = facing(station, side);
      const usual = { x: slot === 0 ? x : x + drift, y };
      const spot = !ball || !carrier ? usual : player.id === carrier ? ball : clearOf(ball, usual);
      return { ...spot, side, slot, player };
    });
  });
}

/**
 * @param {ChartPack} pack
 * @param {string} formation
 */
function shapeOf(pack, formation) {
  const [keeper, ...outfield] = spotsOf(formation, stationsOf(pack, formation));
  const lines = [...new Set(outfield.map(({ x }) => x))].sort((one, other) => one - other);
  const depth = (/** @type {number} */ x) => DEPTHS[lines.length]?.[lines.indexOf(x)] ?? x * 0.8;
  return [{ x: GOAL_LINE, y: keeper.y }, ...outfield.map(({ x, y }) => ({ x: depth(x), y }))];
}

/**
 * @param {Spot} ball
 * @param {Spot} spot
 */
function clearOf(ball, spot) {
  if (Math.abs(spot.x - ball.x) >= ROOM.x || Math.abs(spot.y - ball.y) >= ROOM.y) return spot;
  return { x: spot.x, y: ball.y + (spot.y > ball.y ? ROOM.y : -ROOM.y) };
}
