// The API's values, as people read them.

/** @type {Side[]} */
export const SIDES = ["home", "away"];

/** @type {Pair<Side>} */
export const OPPONENT = { home: "away", away: "home" };

/** Events give a chance in ten-thousandths. */
export const CERTAIN = 10_000;

/** @param {string} id such as `offside_trap` */
export function spelledOut(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}

/**
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

/**
 * Rounding never makes the possible look impossible, or the likely certain.
 * @param {number} chance from 0 to 1
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance < 1 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} name */
export function surname(name) {
  return name.trim().split(" ").at(-1) ?? name;
}

/** @param {Seat} seat */
export function seatName(seat) {
  return seat.name ?? (seat.kind === "open" ? "Open seat" : seat.manager ? "Invited" : "Invited friend");
}

/** @param {Seat} seat */
export function isVacant({ kind }) {
  return kind === "open" || kind === "invite";
}

/**
 * The seats say so even for a match that is older than `result.called_off`.
 * @param {Match} match
 */
export function wasCalledOff({ result, seats }) {
  return result !== null && SIDES.some((side) => isVacant(seats[side]));
}

/** @param {Match} match */
export function rating({ rated, unrated_because: reason, imported, parent }) {
  if (imported) return "Not rated. It was played elsewhere, and this host does not vouch for it.";
  if (parent) return "Not rated. It plays on from another match.";
  return rated ? "Rated" : `Not rated. ${reason}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = /** @type {const} */ ([
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ]);
  const [unit, length] = units.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return counted(seconds / length, unit);
}

/** @param {string} time */
export function dayAndTime(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * In the viewer's own time zone, which it names.
 * @param {string} time
 */
export function kickOffTime(time) {
  return new Date(time).toLocaleString([], {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {Absentee[]} players */
export function absentees(players) {
  return players.map(({ name, reason }) => `${name} (${reason === "ban" ? "banned" : "injured"})`).join(", ");
}

/**
 * A deadline, without its day if that is today.
 * @param {string} time
 */
export function soon(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return today ? date.toLocaleTimeString([], { timeStyle: "medium" }) : dayAndTime(time);
}

/** @param {Pick<View, "clock">} terms */
export function pace({ clock }) {
  return clock ? `${duration(clock.seconds)} a decision` : "No clock";
}

/** @param {View} match */
export function whyCalledOff({ called_off_because: because, seats }) {
  const challenged = SIDES.map((side) => seats[side]).find(isVacant)?.handle;
  if (because === "declined")
    return `${challenged ? `@${challenged}` : "Its opponent"} declined the challenge.`;
  if (because === "expired") return "It expired before both seats were taken.";
  return because === "withdrawn" ? "The offer was withdrawn." : "It was called off before it started.";
}

/** @param {Pick<View, "clock" | "starts_by">} terms */
export function timeLimits({ clock, starts_by: startsBy }) {
  const limits = [
    clock && `Each decision has ${duration(clock.seconds)}.`,
    clock?.on_timeout === "forfeit" && "Whoever takes longer forfeits.",
    clock?.hand_over_after &&
      `After ${counted(clock.hand_over_after, "timeout")} in a row, a stand-in keeps the seat.`,
    startsBy && `It is called off unless it starts by ${dayAndTime(startsBy)}.`,
  ];
  return limits.filter(Boolean).join(" ");
}

/**
 * @param {Result} result
 * @param {Pair<string>} names
 */
export function verdict({ winner, reason, shoot_out: kicks }, names) {
  if (!winner) return reason === "full_time" ? "A draw" : "Abandoned";
  if (kicks) return `A win for ${names[winner]}, ${kicks[winner]}–${kicks[OPPONENT[winner]]} on penalties`;
  return `A win for ${names[winner]}${reason === "full_time" ? "" : `, by ${reason}`}`;
}
