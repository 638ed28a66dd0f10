// One round's fixtures, and the way to the other rounds.

import { competitionLink, matchLink } from "../addresses.js";
import { h } from "../ui/dom.js";
import { changed, select, toggle } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { report } from "../ui/notices.js";
import { SIDES, dayAndTime } from "../words.js";
import { sideName } from "./entrants.js";
import { corrections } from "./organiser.js";
import { roundName } from "./words.js";

const SETTLEMENTS = {
  play: null,
  default: "Won by default",
  double_default: "Both sides defaulted",
  award: "Awarded",
  striking_out: "Struck out",
};

/** @param {CompetitionFeed} feed */
export function fixturesPanel(feed) {
  const rows = feed.fixtures.map((fixture) =>
    h("li", { key: fixture.id }, row(feed, fixture), corrections(feed, fixture)),
  );
  return (
    feed.round > 0 &&
    h(
      "section.panel",
      { "aria-label": "Fixtures" },
      h("header.row.spread", h("h2", "Fixtures"), roundChoice(feed)),
      h("ul.fixtures", rows),
      feed.organising &&
        feed.competition.status !== "cancelled" &&
        toggle(
          "Correct results",
          { name: "correcting" },
          "Award a fixture, or have it replayed, until a tie that follows from it has begun.",
        ),
    )
  );
}

/** @param {CompetitionFeed} feed */
function roundChoice(feed) {
  const { id, rounds } = feed.competition;
  const shown = Math.min(feed.chosenRound ?? feed.round, rounds);
  const turnTo = (/** @type {number} */ round) => {
    feed.turnTo(round).catch(report);
    history.replaceState(null, "", competitionLink(id, feed.chosenRound));
  };
  const step = (
    /** @type {"back" | "forward"} */ way,
    /** @type {string} */ label,
    /** @type {number} */ to,
  ) => {
    const possible = to >= 1 && to <= rounds;
    const onclick = () => possible && turnTo(to);
    return h("button", { onclick, "aria-label": label, "aria-disabled": !possible }, icon(way));
  };
  /** @type {[string, string][]} */
  const choices = Array.from({ length: rounds }, (_, index) => [
    `${index + 1}`,
    roundName(feed.bracket, index + 1),
  ]);
  const onchange = changed((round) => turnTo(Number(round)));
  return h(
    "div.row.rounds",
    step("back", "Previous round", shown - 1),
    select(choices, { value: String(shown), onchange, "aria-label": "Round" }),
    step("forward", "Next round", shown + 1),
  );
}

/**
 * @param {CompetitionFeed} feed
 * @param {Fixture} fixture
 */
function row(feed, fixture) {
  const { match, live_score: live, status, winner } = fixture;
  const score = fixture.score ?? live;
  const [home, away] = SIDES.map((side) =>
    h(
      "span",
      { class: [`${side}-name`, winner && winner === fixture[side] && "winner"] },
      sideName(feed, fixture, side),
    ),
  );
  const own = SIDES.some((side) => fixture[side] === feed.competition.you);
  const call = own && status === "playing" ? "Play" : "Watch";
  return h(
    match ? "a" : "div.unplayed",
    { href: match && matchLink(match) },
    home,
    h(
      "span.result",
      { class: live && "live" },
      score ? `${score.home}–${score.away}` : status === "settled" ? "–" : "v",
    ),
    away,
    h("small", remarks(fixture)),
    match && h("span.call", { class: status !== "playing" && "wide" }, call),
  );
}

/** @param {Fixture} fixture */
function remarks({ group, status, deadline, suspended, shoot_out: kicks, settled_by: by, reason }) {
  const banned = SIDES.flatMap((side) => suspended[side].map(({ name }) => name));
  const why = by !== "striking_out" && reason;
  const facts = [
    group && `Group ${group}`,
    status === "playing" && (deadline ? `In play until ${dayAndTime(deadline)}` : "In play"),
    status === "playing" && banned.length > 0 && `Without ${banned.join(", ")}`,
    kicks && `${kicks.home}–${kicks.away} on penalties`,
    by && SETTLEMENTS[by],
    why && by !== "award" && "Replay ordered",
  ];
  return [facts.filter(Boolean).join(" · "), why && [": ", h("q", h("bdi", why))]];
}
