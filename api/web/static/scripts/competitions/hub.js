// Competitions: one's own, everybody's, and the ways to start one.

import { competitionLink } from "../addresses.js";
import { signedIn } from "../api/account.js";
import { getPages, withQuery } from "../api/client.js";
import { clubsOf } from "../api/competitions.js";
import { accountWarning } from "../lobby/account.js";
import { lockNotice } from "../lobby/lock.js";
import { h, render } from "../ui/dom.js";
import { GrowingList, keepFresh } from "../ui/growing-list.js";
import { setTitle } from "../ui/title.js";
import { counted } from "../words.js";
import { NewCompetitionForm } from "./founding/form.js";
import { soloOffers } from "./founding/solo.js";
import { kindOf, progress } from "./words.js";

const LISTS = [
  { status: "open", title: "Open", none: "None is taking entries." },
  { status: "running", title: "Under way", none: "None is being played." },
  { status: "finished", title: "Finished", none: "None has finished yet." },
];

/** @param {Stage} stage */
export async function hubScreen({ root, signal, rulesets }) {
  const token = signedIn()?.token;
  const rows = (/** @type {CompetitionSummary[]} */ competitions) =>
    h(
      "ul.entries",
      competitions.map((each) => row(each, rulesets)),
    );
  const listsOf = (/** @type {"me" | null} */ manager) =>
    LISTS.map(({ status, title, none }) => {
      const path = withQuery("v1/competitions", { status, manager });
      const look = { title, none: manager ? null : none, rows };
      return new GrowingList(look, (most) => getPages(path, most, { token, signal }), draw);
    });
  const [own, everybodys] = [token ? listsOf("me") : [], listsOf(null)];
  const refresh = () => Promise.all([...own, ...everybodys].map((list) => list.refresh()));
  const [games] = await Promise.all([
    Promise.all(
      rulesets.map(async (rules) => ({ rules, pack: rules.packs[0], clubs: await clubsOf(rules) })),
    ),
    refresh(),
  ]);
  const form = new NewCompetitionForm(games, draw);

  function draw() {
    if (signal.aborted) return;
    render(
      root,
      accountWarning(),
      lockNotice(),
      soloOffers(games),
      h(
        "div.lobby.with-own",
        h("div.stack.own", panel("Your competitions", own)),
        h("div.stack.forms", form.draw()),
        h("div.stack", panel("Public competitions", everybodys)),
      ),
    );
  }

  setTitle("Competitions");
  draw();
  await keepFresh(() => refresh().then(draw), signal);
}

/**
 * @param {string} title
 * @param {GrowingList<CompetitionSummary>[]} lists
 */
function panel(title, lists) {
  const drawn = lists.map((list) => list.draw());
  return drawn.some(Boolean) && h("section.panel.stack", { "aria-label": title }, h("h2", title), drawn);
}

/**
 * @param {CompetitionSummary} competition
 * @param {RuleSet[]} rulesets
 */
function row(competition, rulesets) {
  const { id, name, status, entered, winner_name: winner, your_status: own } = competition;
  const facts = `${kindOf(competition, rulesets)} · ${counted(entered, "entrant")}`;
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: competitionLink(id) },
      h("strong", h("bdi", name)),
      h("small", facts, winner && [" · Won by ", h("bdi", winner)]),
    ),
    h("span.chip", status === "open" && own === "invited" ? "You are invited" : progress(competition)),
  );
}
