import { h } from "../ui/dom.js";

const NOTABLE = ["GoalScored", "CardShown", "HalfEnded", "MatchFinished"];

/**
 * The newest line comes first.
 * @param {Line[]} lines
 */
export function commentary(lines) {
  const items = lines.map(({ type, moment, text, dice }, index) =>
    h(
      "li",
      { class: NOTABLE.includes(type) && "notable" },
      h("small", (NOTABLE.includes(type) || moment !== lines[index + 1]?.moment) && moment),
      h("p", text, h("small", dice)),
    ),
  );
  return h("ol.commentary", items.reverse());
}
