import { h } from "./dom.js";
import { field } from "./fields.js";

/**
 * A link to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} link
 */
export function share(label, link) {
  return copier(label, "input", link);
}

/**
 * A key is shown whole, for one who writes it down.
 * @param {string} label
 * @param {string} key
 */
export function showKey(label, key) {
  return copier(label, "textarea", key);
}

/**
 * Several lines to paste elsewhere.
 * @param {string} label
 * @param {string} text
 */
export function showText(label, text) {
  return h("div.long-text", copier(label, "textarea", text, { autofocus: true }));
}

/**
 * @param {string} label
 * @param {"input" | "textarea"} tag
 * @param {string} value
 * @param {{autofocus?: boolean}} [button] focusing a long text instead would scroll it to its end
 */
function copier(label, tag, value, button = {}) {
  return h(
    "form.share",
    { onsubmit: copy },
    field(label, h(tag, { readonly: true, value })),
    h("button", button, "Copy"),
    h("output", { key: value }),
  );
}

/** @param {SubmitEvent} event */
async function copy(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const input = /** @type {HTMLInputElement} */ (form.querySelector("[readonly]"));
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    output.value = "Copied.";
  } catch {
    // There is no clipboard on plain http.
    output.value = "It is selected, ready for you to copy.";
  }
}
