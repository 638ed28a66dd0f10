// The three kinds of order: their fields in a form, and each in words.

import { field, select } from "../ui/fields.js";
import { asChoices, nameOf } from "./footballers.js";

/** @typedef {{fields: Child, read: (answer: FormData) => Order}} OrderForm */

/**
 * @param {Team} team
 * @param {Footballer[]} off
 * @param {Footballer[]} on
 * @returns {OrderForm}
 */
export function substitutionForm({ tiredness }, off, on) {
  const keepersLast = (/** @type {Footballer[]} */ players) => [
    ...players.filter(({ position }) => position !== "keeper").reverse(),
    ...players.filter(({ position }) => position === "keeper"),
  ];
  const inspiration = select(
    [
      ["shooting", "He shoots better"],
      ["work_rate", "He works harder"],
    ],
    { name: "inspiration" },
  );
  return {
    fields: [
      field("Take off", select(asChoices(keepersLast(off), tiredness), { name: "player_off" })),
      field("Bring on", select(asChoices(keepersLast(on)), { name: "player_on" })),
      field("If a midfielder comes on inspired", inspiration),
    ],
    read: (answer) => ({
      type: "substitute",
      player_off: String(answer.get("player_off")),
      player_on: String(answer.get("player_on")),
      inspiration: /** @type {Schemas["Inspiration"]} */ (answer.get("inspiration")),
    }),
  };
}

/**
 * @param {ChartPack} pack
 * @param {Team} team
 * @returns {OrderForm}
 */
export function formationForm(pack, team) {
  const choice = select(
    Object.keys(pack.formations).map((name) => [name, name]),
    { name: "formation", initial: team.formation },
  );
  return {
    fields: field("Change to", choice),
    read: (answer) => ({ type: "change_formation", formation: String(answer.get("formation")) }),
  };
}

/**
 * @param {ChartPack} pack
 * @param {Team} team
 * @param {Footballer[]} markers
 * @param {Footballer[]} opponents
 * @returns {OrderForm}
 */
export function markingForm(pack, team, markers, opponents) {
  const theirs = opponents.toReversed();
  const fields = Array.from({ length: pack.numbers.markers }, (_, index) => {
    const job = team.marking.at(index);
    return [
      field(
        `Marker ${index + 1}`,
        select([["", "Nobody"], ...asChoices(markers)], { name: "marker", initial: job?.marker }),
      ),
      field(
        `Opponent ${index + 1}`,
        select(asChoices(theirs), { name: "opponent", initial: job?.opponent ?? theirs[index]?.id }),
      ),
    ];
  });
  return {
    fields,
    read: (answer) => {
      const [own, marked] = ["marker", "opponent"].map((name) => answer.getAll(name).map(String));
      const jobs = own.map((marker, index) => ({ marker, opponent: marked[index] }));
      return { type: "set_marking", marking: jobs.filter(({ marker }) => marker) };
    },
  };
}

/**
 * @param {ElevenASideState} state
 * @param {Order} order
 */
export function inWords(state, order) {
  switch (order.type) {
    case "substitute":
      return `${nameOf(state, order.player_on)} on for ${nameOf(state, order.player_off)}`;
    case "change_formation":
      return `Change to ${order.formation}`;
    case "set_marking": {
      const jobs = order.marking.map(
        (job) => `${nameOf(state, job.marker)} marks ${nameOf(state, job.opponent)}`,
      );
      return jobs.join(", and ") || "No marking";
    }
  }
}
