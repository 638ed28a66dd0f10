// Shows the screen that the address names.

import { get } from "./api/client.js";
import { lobbyScreen } from "./lobby/screen.js";
import { matchScreen } from "./match/screen.js";
import { parseAddress } from "./addresses.js";
import { h, render } from "./ui/dom.js";
import { dismiss, explain } from "./ui/notices.js";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  dismiss("refusal");
  render(root, h("p.empty", "Loading…"));
  try {
    /** @type {Page<RuleSet>} */
    const { items: rulesets } = await get("v1/rulesets", { signal });
    const stage = { root, signal, rulesets };
    const address = parseAddress(location.hash);
    await (address ? matchScreen(stage, address) : lobbyScreen(stage));
  } catch (error) {
    if (!signal.aborted) render(root, deadEnd(error));
  }
}

/** @param {unknown} error */
function deadEnd(error) {
  return h(
    "section.panel.dead-end",
    h("h1", "Out of play"),
    h("p", { role: "alert" }, explain(error)),
    h("a.button.primary", { href: "#/" }, "Back to the lobby"),
  );
}

addEventListener("hashchange", () => {
  root.focus();
  scrollTo(0, 0);
  show();
});
show();
