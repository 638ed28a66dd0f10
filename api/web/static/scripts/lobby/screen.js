import { get, sleep } from "../api/client.js";
import { h, render } from "../ui/dom.js";
import { recall } from "../wallet.js";
import { accountPanel } from "./account.js";
import { kickOff } from "./kick-off.js";
import { MatchLists } from "./match-lists.js";
import { NewMatchForm } from "./new-match.js";
import { standingsPanel } from "./standings.js";

const REFRESH_MILLISECONDS = 5000;
const STANDINGS_SHOWN = 20;

/** @param {Stage} stage */
export async function lobbyScreen({ root, signal, rulesets }) {
  const form = new NewMatchForm(rulesets, draw);
  const lists = new MatchLists(rulesets, signal, draw);
  /** @type {Standing[]} */
  let standings = [];

  function draw() {
    if (signal.aborted) return;
    const table = standingsPanel(rulesets, standings, recall("account"));
    render(
      root,
      kickOff(rulesets[0]),
      h("div.lobby", h("div.stack", form.draw(), accountPanel(draw)), h("div.stack", lists.draw(), table)),
    );
  }

  async function refresh() {
    /** @type {Promise<Page<Standing>>[]} */
    const tables = rulesets.map(({ id }) =>
      get(`v1/standings?ruleset=${id}&limit=${STANDINGS_SHOWN}`, { signal }),
    );
    const [pages] = await Promise.all([Promise.all(tables), lists.refresh()]);
    standings = pages.flatMap((page) => page.items);
    draw();
  }

  document.title = "Touchline";
  await refresh();
  while (!signal.aborted) {
    await sleep(REFRESH_MILLISECONDS);
    if (!document.hidden) await refresh();
  }
}
