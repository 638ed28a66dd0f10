import { h, render } from "../ui/dom.js";

/**
 * The document's text, in which backticks mark code.
 * @param {string | undefined} text
 */
export function prose(text) {
  const words = (/** @type {string} */ paragraph) =>
    paragraph.split("`").map((part, index) => (index % 2 ? h("code", part) : part));
  return text?.split("\n\n").map((paragraph) => h("p", words(paragraph)));
}

/**
 * Its content is drawn when it is first opened. That is what keeps the reference quick.
 * @param {Child} summary
 * @param {() => Child} content
 * @param {import("../ui/dom.js").Props} [props]
 */
export function fold(summary, content, props) {
  const ontoggle = (/** @type {Event} */ event) => {
    const inside = /** @type {Element} */ (/** @type {Element} */ (event.target).lastElementChild);
    if (inside.childElementCount === 0) render(inside, content());
  };
  return h("details", { ...props, ontoggle }, h("summary", summary), h("div.stack"));
}

/** @param {Child} text */
export function listing(text) {
  return h("pre", { tabindex: 0 }, text);
}

/** @param {unknown} value */
export function pretty(value) {
  return JSON.stringify(value, null, 2);
}
