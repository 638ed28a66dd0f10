// The parts of forms.

import { keep, recall } from "../wallet.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").Props} Props */

/**
 * @param {Child} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label.field", h("span", label), control);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {Props} props `initial` is chosen at first; with `value` instead, every redraw sets the choice
 */
export function select(choices, { initial, ...props }) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === initial }, label));
  return h("select", props, options);
}

/**
 * @param {string} label
 * @param {Props} props
 * @param {string} [explanation]
 */
export function toggle(label, props, explanation) {
  const input = h("input", { type: "checkbox", role: "switch", ...props });
  return h("label.toggle", input, h("span", label, explanation && h("small", explanation)));
}

export function nameField() {
  const oninput = changed((name) => keep("name", name));
  const props = { value: recall("name") ?? "", placeholder: "Guest", maxlength: 80, oninput };
  return field("Your name", h("input", { ...props, autocomplete: "nickname" }));
}

/**
 * A name that is kept, and so may not be left blank.
 * @param {string} name the field's
 * @param {string} defaultValue
 */
export function requiredName(name, defaultValue) {
  return h("input", {
    name,
    defaultValue,
    required: true,
    pattern: ".*\\S.*",
    title: "Not blank",
    maxlength: 80,
  });
}

/** @param {(value: string) => void} use */
export function changed(use) {
  return (/** @type {Event} */ event) => use(/** @type {HTMLInputElement} */ (event.target).value);
}

/** @param {(answer: FormData) => void} use */
export function submitted(use) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    use(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  };
}

/**
 * A date and a time of day, in the viewer's own time zone.
 * @param {string} name
 * @param {string | number} [initial]
 */
export function timeInput(name, initial) {
  const time = initial === undefined ? null : new Date(initial);
  const local = time && new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  const defaultValue = local?.toISOString().slice(0, "2030-01-01T15:00".length) ?? "";
  return h("input", { name, type: "datetime-local", required: time !== null, defaultValue });
}

/**
 * @param {FormData} answer
 * @param {string} name that of a `timeInput`
 */
export function chosenTime(answer, name) {
  return answer.get(name) ? new Date(String(answer.get(name))).toISOString() : null;
}
