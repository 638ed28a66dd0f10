// A game's own options and its packs, as fields of a form.

import { h } from "../ui/dom.js";
import { changed, field, select, toggle } from "../ui/fields.js";
import { spelledOut } from "../words.js";

/**
 * @param {RuleSet} rules
 * @param {ListedPack} shown
 * @param {(pack: ListedPack) => void} choose
 */
export function packChoice({ packs }, shown, choose) {
  const onchange = changed((name) => choose(packs.find((pack) => pack.name === name) ?? shown));
  const choice = select(
    packs.map(({ name }) => [name, spelledOut(name)]),
    { onchange },
  );
  return packs.length > 1 && h("div", field("Pack", choice), h("small", shown.description));
}

/**
 * @param {GameOption[]} options
 * @param {FormData} answer
 */
export function chosenOptions(options, answer) {
  return Object.fromEntries(options.map((option) => [option.id, chosen(option, answer)]));
}

/** @param {GameOption} option */
export function optionField(option) {
  const { id, description, default: usual, minimum: min, maximum: max, choices } = option;
  const name = `option-${id}`;
  if (dependsOnWhoPlays(option)) {
    const choice = select(
      [
        ["", `${option.between_people ? "On" : "Off"} between two people`],
        ["true", "On"],
        ["false", "Off"],
      ],
      { name },
    );
    return h("div", field(spelledOut(id), choice), h("small", description));
  }
  if (typeof usual === "boolean") return toggle(spelledOut(id), { name, defaultChecked: usual }, description);
  const type = typeof usual === "number" ? "number" : "text";
  const input = choices
    ? select(
        choices.map((choice) => [choice, spelledOut(choice)]),
        { name, initial: usual },
      )
    : h("input", { name, type, min, max, required: true, defaultValue: usual });
  return h("div", field(spelledOut(id), input), h("small", description));
}

/**
 * @param {GameOption} option
 * @param {FormData} answer
 */
function chosen(option, answer) {
  const value = answer.get(`option-${option.id}`);
  if (dependsOnWhoPlays(option)) return value ? value === "true" : undefined;
  if (typeof option.default === "boolean") return value !== null;
  return typeof option.default === "number" ? Number(value) : value;
}

/**
 * Such a switch is left to the server, unless it is set by hand.
 * @param {GameOption} option
 */
function dependsOnWhoPlays(option) {
  return typeof option.between_people === "boolean";
}
