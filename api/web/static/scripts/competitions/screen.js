// One competition, to enter, follow or run.

import { competitionLink } from "../addresses.js";
import { accountWarning } from "../lobby/account.js";
import { h, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameplate } from "../ui/nameplate.js";
import { share } from "../ui/share.js";
import { setTitle } from "../ui/title.js";
import { bracketPanel, revealPresentRound } from "./bracket.js";
import { entrantName, entrantsPanel } from "./entrants.js";
import { CompetitionFeed } from "./feed.js";
import { fixturesPanel } from "./fixtures.js";
import { cancelButton, startPanel } from "./organiser.js";
import { leaveButton, ownPlace } from "./own-place.js";
import { playersPanels } from "./players.js";
import { seasonsStrip } from "./seasons.js";
import { tablePanel } from "./table.js";
import { kindOf, matchRules, progress, regulations } from "./words.js";

/**
 * @param {Stage} stage
 * @param {string} id
 * @param {URLSearchParams} query
 */
export async function competitionScreen(stage, id, query) {
  const round = Number.parseInt(query.get("round") ?? "", 10);
  const feed = await CompetitionFeed.open(stage, id, round >= 1 ? round : null);
  let revealed = 0;
  feed.onnews = () => {
    if (stage.signal.aborted) return;
    const { name, next_fixture: next } = feed.competition;
    setTitle(`${next?.match ? "Your match is ready · " : ""}${name}`);
    render(stage.root, layout(feed, stage.rulesets));
    if (revealed !== feed.competition.round) revealPresentRound(stage.root);
    revealed = feed.competition.round;
  };
  feed.onnews();
  await feed.follow();
}

/**
 * @param {CompetitionFeed} feed
 * @param {RuleSet[]} rulesets
 */
function layout(feed, rulesets) {
  const { rounds, round } = feed.competition;
  const [bracket, table, fixtures] = [bracketPanel(feed), tablePanel(feed), fixturesPanel(feed)];
  const knockOut = round >= feed.bracket[0]?.round;
  const [main, beside] =
    rounds === 0
      ? [[termsPanel(feed, rulesets)], [entrantsPanel(feed)]]
      : [
          knockOut ? [bracket, fixtures, table] : [table, fixtures, bracket],
          [playersPanels(feed), termsPanel(feed, rulesets), entrantsPanel(feed)],
        ];
  return [
    banner(feed, rulesets),
    seasonsStrip(feed),
    ownPlace(feed),
    startPanel(feed),
    h("div.competition", h("div.stack", main), h("div.stack", beside)),
    accountWarning(),
  ];
}

/**
 * @param {CompetitionFeed} feed
 * @param {RuleSet[]} rulesets
 */
function banner(feed, rulesets) {
  const { competition } = feed;
  const { name, organiser, winner } = competition;
  return h(
    "header.banner",
    h(
      "div",
      h("h1", h("bdi", name)),
      h("p", kindOf(competition, rulesets), " · Run by ", nameplate(organiser)),
    ),
    h(
      "p.progress",
      { role: "status" },
      winner ? [icon("trophy"), "Won by ", entrantName(feed, winner)] : progress(competition),
    ),
  );
}

/**
 * @param {CompetitionFeed} feed
 * @param {RuleSet[]} rulesets
 */
function termsPanel(feed, rulesets) {
  const { id, status, rounds } = feed.competition;
  return h(
    "section.panel.stack",
    h("h2", status === "open" ? "Invite people" : "About"),
    share(status === "open" ? "Link to enter" : "Link to follow it", competitionLink(id)),
    h("p.note", regulations(feed.competition), " ", matchRules(feed.competition, rulesets)),
    h(
      "div.row",
      rounds > 0 && h("a.button", { href: `${feed.path}/export`, download: true }, "Download"),
      leaveButton(feed),
      cancelButton(feed),
    ),
  );
}
