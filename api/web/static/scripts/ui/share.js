import { h } from "./dom.js";
import { field } from "./fields.js";

/**
 * A link to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} link
 */
export function share(label, link) {
  return h(
    "form.share",
    { onsubmit: copy },
    field(label, h("input", { readonly: true, value: link })),
    h("button", "Copy"),
    h("output", { key: link }),
  );
}

/** @param {SubmitEvent} event */
async function copy(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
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
