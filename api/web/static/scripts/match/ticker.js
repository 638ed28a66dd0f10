import { h } from "../ui/dom.js";

/**
 * The line of commentary for the moment on show.
 * @param {Line | undefined} line
 * @param {Child} controls
 * @param {boolean} paused whether there is more to see, and it is not being shown
 */
export function ticker(line, controls, paused) {
  return h(
    "section.ticker",
    { tabindex: -1, "aria-label": "Now", class: line?.type === "GoalScored" && "goal" },
    h(
      "div.said",
      { role: "status" },
      h("p", { key: line?.seq }, line?.text),
      h(
        "small",
        [paused && "Paused: press Play to watch", line?.moment, line?.dice].filter(Boolean).join(" · "),
      ),
    ),
    controls,
  );
}
