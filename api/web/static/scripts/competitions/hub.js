// Competitions: one's own, everybody's, and the ways to start one.

import { competitionLink } from "../addresses.js";
import { signedIn } from "../api/account.js";
import { getPages } from "../api/client.js";
import { clubsOf } from "../api/competitions.js";
import { accountWarning } from "../lobby/account.js";
import { h, render } from "../ui/dom.js";
import { GrowingList, keepFresh } from "../ui/growing-list.js";
import { counted } from "../words.js";
import { NewCompetitionForm } from "./founding/form.js";
import { soloOffers } from "./founding/solo.js";
import { kindOf, progress } from "./words.js";

const PUBLIC_LISTS = [
  ["status=open", "Open", "None is taking entries."],
  ["status=running", "Under way", "None is being played."],
  ["status=finished", "Finished", "None has finished yet."],
];

/** @param {Stage} stage */
export async function hubScreen({ root, signal, rulesets }) {
  const token = signedIn()?.token;
  const list = (/** @type {string} */ filter, /** @type {string} */ title, /** @type {string} */ none) =>
    new GrowingList(
      {
        title,
        none,
        rows: (competitions) =>
          h(
            "ul.entries",
            competitions.map((each) => row(each, rulesets)),
          ),
      },
      (most) => getPages(`v1/competitions?${filter}`, most, { token, signal }),
      draw,
    );
  const own = token ? list("manager=me", "Yours", "You have not entered or organised one yet.") : null;
  const everybodys = PUBLIC_LISTS.map(([filter, title, none]) => list(filter, title, none));
  const refresh = () => Promise.all([own, ...everybodys].map((each) => each?.refresh()));
  const [games] = await Promise.all([
    Promise.all(rulesets.map(async (rules) => ({ rules, clubs: await clubsOf(rules) }))),
    refresh(),
  ]);
  const form = new NewCompetitionForm(games, draw);

  function draw() {
    if (signal.aborted) return;
    const lists = everybodys.map((each) => each.draw());
    render(
      root,
      accountWarning(),
      soloOffers(games),
      h(
        "div.lobby.with-own",
        h("div.stack.own", own && h("section.panel.stack", h("h2", "Your competitions"), own.draw())),
        h("div.stack.forms", form.draw()),
        h("div.stack", h("section.panel.stack", h("h2", "Public competitions"), lists)),
      ),
    );
  }

  document.title = "Competitions · Touchline";
  draw();
  await keepFresh(() => refresh().then(draw), signal);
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
