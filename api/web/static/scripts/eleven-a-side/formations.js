// Who suits which place in a formation, and where that place is drawn.

/** @type {Station} */
const IN_GOAL = { name: "Keeper", position: "keeper", lane: "centre" };
const ACROSS = ["left", "centre", "right"];
const BACK_TO_FRONT = ["defender", "midfielder", "forward"];
const [KEEPER_DEPTH, BACK_DEPTH, FRONT_DEPTH] = [7, 27, 82];

/**
 * The keeper's and then those of slots 1 to 10.
 * @param {ChartPack} pack
 * @param {string} formation
 */
export function stationsOf(pack, formation) {
  return [IN_GOAL, ...pack.formations[formation].slots];
}

/** @param {number} slot */
export function slotKey(slot) {
  return slot === 0 ? "GK" : String(slot);
}

/**
 * Fills each station with the first player who suits it, the best fits first.
 * @param {Station[]} stations
 * @param {Footballer[]} players
 * @returns {LineUp}
 */
export function linedUp(stations, players) {
  /** @type {((player: Footballer, station: Station) => boolean)[]} */
  const fits = [
    (player, station) => player.position === station.position && player.lane === station.lane,
    (player, station) => player.position === station.position,
    (player) => player.position !== "keeper",
  ];
  /** @type {(Footballer | undefined)[]} */
  const picked = [];
  for (const fit of fits) {
    stations.forEach((station, slot) => {
      picked[slot] ??= players.find((player) => !picked.includes(player) && fit(player, station));
    });
  }
  return Object.fromEntries(picked.map((player, slot) => [slotKey(slot), player?.id ?? null]));
}

/**
 * Each line of the team spreads evenly across the pitch.
 * @param {string} formation
 * @param {Station[]} stations
 * @returns {Spot[]}
 */
export function spotsOf(formation, stations) {
  const lines = linesOf(formation, stations.slice(1));
  return stations.map((station) => {
    const index = lines.findIndex((line) => line.includes(station));
    if (index < 0) return { x: KEEPER_DEPTH, y: 50 };
    const line = lines[index].toSorted((one, other) => ACROSS.indexOf(one.lane) - ACROSS.indexOf(other.lane));
    const x = BACK_DEPTH + ((FRONT_DEPTH - BACK_DEPTH) * index) / Math.max(lines.length - 1, 1);
    return { x, y: ((line.indexOf(station) + 0.5) * 100) / line.length };
  });
}

/**
 * A name such as 3-5-2 counts the lines from the back. Wing-backs are the first to step up into midfield, and
 * wingers the first to drop back. With a name of any other kind, each position is a line.
 * @param {string} formation
 * @param {Station[]} outfield
 */
function linesOf(formation, outfield) {
  const sizes = formation.split("-").map(Number);
  if (sizes.reduce((sum, size) => sum + size) !== outfield.length) {
    return BACK_TO_FRONT.map((role) => outfield.filter(({ position }) => position === role));
  }
  const depth = (/** @type {Station} */ { position, lane }) => {
    const role = BACK_TO_FRONT.indexOf(position);
    return lane === "centre" ? role : (role + 1) / 2;
  };
  const left = outfield.toSorted((one, other) => depth(one) - depth(other));
  return sizes.map((size) => left.splice(0, size));
}
