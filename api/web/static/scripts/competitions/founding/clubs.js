import { field, select } from "../../ui/fields.js";

/** @param {Club[]} clubs */
export function clubChoice(clubs) {
  /** @type {[string, string][]} */
  const named = clubs.map(({ id, name, power }) => [id, `${name} (power ${power})`]);
  return field("Your club", select([["", "Drawn by lot"], ...named], { name: "team" }));
}
