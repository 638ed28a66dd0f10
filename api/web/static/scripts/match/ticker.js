import { h } from "../ui/dom.js";

/**
 * The line of commentary for the moment on show.
 * @param {Line | undefined} line
 * @param {Child} controls
 */
export function ticker(line, controls) {
  return h(
    "section.ticker",
    { tabindex: -1, "aria-label": "Now", class: line?.type === "GoalScored" && "goal" },
    h(
      "div.said",
      { role: "status" },
      h("p", { key: line?.seq }, line?.text),
      h("small", [line?.moment, line?.dice].filter(Boolean).join(" · ")),
    ),
    controls,
  );
}
