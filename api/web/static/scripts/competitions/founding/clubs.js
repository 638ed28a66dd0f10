import { field, select } from "../../ui/fields.js";

/**
 * A club that is taken stays in the list: two may share it, and a choice must not move when somebody enters.
 * @param {Club[]} clubs
 * @param {Entrant[]} [entrants]
 */
export function clubChoice(clubs, entrants = []) {
  /** @type {[string, string][]} */
  const named = clubs.map(({ id, name, power }) => {
    const taken = entrants.some(({ team }) => team === id);
    return [id, `${name} (power ${power}${taken ? ", taken" : ""})`];
  });
  return field("Your club", select([["", "Drawn by lot"], ...named], { name: "team" }));
}
