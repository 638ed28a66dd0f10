// Shows the screen that the address names.

import { accountScreen } from "./account/screen.js";
import { matchAddress, parseAddress, returnLink, signInLink } from "./addresses.js";
import { watchForNews } from "./alerts/banner.js";
import { checkAccount } from "./api/account.js";
import { Refusal, get } from "./api/client.js";
import { checkServer } from "./api/server.js";
import { verifyScreen } from "./audit/screen.js";
import { hubScreen } from "./competitions/hub.js";
import { competitionScreen } from "./competitions/screen.js";
import { lobbyScreen } from "./lobby/screen.js";
import { profileScreen } from "./managers/profile.js";
import { searchScreen } from "./managers/search.js";
import { matchScreen } from "./match/screen.js";
import { h, render } from "./ui/dom.js";
import { dismiss, explain } from "./ui/notices.js";
import { mindTaps } from "./ui/taps.js";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

/** @param {boolean} [again] whether this is a second try, without a token that was revoked during the first */
async function show(again = false) {
  visit.abort();
  const thisVisit = (visit = new AbortController());
  const { signal } = thisVisit;
  dismiss("refusal");
  document.getElementById("account-link")?.setAttribute("href", signInLink());
  render(root, h("p.empty", "Loading…"));
  try {
    const [{ items: rulesets }] = await Promise.all([
      get("v1/rulesets", { signal }),
      checkAccount(signal),
      checkServer(signal),
    ]);
    await screenAt(location.hash, { root, signal, rulesets });
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof Refusal && error.shutsOut && !again) return show(true);
    thisVisit.abort();
    render(root, deadEnd(error));
  }
}

/**
 * @param {string} hash
 * @param {Stage} stage
 */
function screenAt(hash, stage) {
  const { section, id, query } = parseAddress(hash);
  if (section === "matches" && id) return matchScreen(stage, matchAddress(id, query));
  if (section === "competitions") return id ? competitionScreen(stage, id, query) : hubScreen(stage);
  if (section === "verify") return verifyScreen(stage);
  if (section === "managers")
    return id ? profileScreen(stage, id) : searchScreen(stage, query.get("q") ?? "");
  return section === "account" ? accountScreen(stage, returnLink(query)) : lobbyScreen(stage);
}

/** @param {unknown} error */
function deadEnd(error) {
  const missing = error instanceof Refusal && error.status === 404;
  return h(
    "section.panel.dead-end",
    h("h1", "Out of play"),
    h("p", { role: "alert" }, explain(error)),
    missing &&
      h("p.note", "If you followed a link, it may have been cut short. Ask for the whole of it again."),
    h("a.button.primary", { href: "#/" }, "Back to the lobby"),
  );
}

addEventListener("hashchange", () => {
  root.focus();
  scrollTo(0, 0);
  show();
});
mindTaps();
show();
watchForNews();
