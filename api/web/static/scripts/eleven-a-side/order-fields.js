// The three kinds of order: their fields in a form, and each in words.

import { field, select } from "../ui/fields.js";
import { asChoices, nameOf } from "./footballers.js";

/** @typedef {{fields: Child, read: (answer: FormData) => Order}} OrderForm */

/**
 * @param {Team} team
 * @param {Footballer[]} off in the order in which to offer them, but for keepers, who go last
 * @param {Footballer[]} on
 * @param {Schemas["Substitute"]} [initial]
 * @returns {OrderForm}
 */
export function substitutionForm({ tiredness }, off, on, initial) {
  const keepersLast = (/** @type {Footballer[]} */ players) =>
    players.toSorted((one, other) => Number(one.position === "keeper") - Number(other.position === "keeper"));
  const inspiration = select(
    [
      ["shooting", "He shoots better"],
      ["work_rate", "He works harder"],
    ],
    { name: "inspiration", initial: initial?.inspiration },
  );
  return {
    fields: [
      field(
        "Take off",
        select(asChoices(keepersLast(off), tiredness), { name: "player_off", initial: initial?.player_off }),
      ),
      field(
        "Bring on",
        select(asChoices(keepersLast(on)), { name: "player_on", initial: initial?.player_on }),
      ),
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
 * @param {string | null} present the formation that the team will have anyway, which is not offered
 * @param {string} [initial]
 * @returns {OrderForm}
 */
export function formationForm(pack, present, initial) {
  const others = Object.keys(pack.formations).filter((name) => name !== present);
  const choice = select(
    others.map((name) => [name, name]),
    { name: "formation", initial, required: true },
  );
  return {
    fields: field("Change to", choice),
    read: (answer) => ({ type: "change_formation", formation: String(answer.get("formation")) }),
  };
}

/**
 * @param {ChartPack} pack
 * @param {Marking[]} initial
 * @param {Footballer[]} markers
 * @param {Footballer[]} opponents in the order in which to suggest them
 * @returns {OrderForm}
 */
export function markingForm(pack, initial, markers, opponents) {
  const fields = Array.from({ length: pack.numbers.markers }, (_, index) => {
    const job = initial.at(index);
    return [
      field(
        `Marker ${index + 1}`,
        select([["", "Nobody"], ...asChoices(markers)], { name: "marker", initial: job?.marker }),
      ),
      field(
        `Opponent ${index + 1}`,
        select(asChoices(opponents), { name: "opponent", initial: job?.opponent ?? opponents[index]?.id }),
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
 * @param {PlannedOrder} planned
 */
export function plannedInWords(state, { when: { minute, score, booked }, do: order }) {
  const ifs = [score, booked && `${nameOf(state, booked)} is booked`].filter(Boolean).join(" and ");
  const anyTime = ifs ? `If ${ifs}` : "At the first stoppage";
  return `${minute ? `From minute ${minute}${ifs && `, if ${ifs}`}` : anyTime}: ${inWords(state, order)}`;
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
