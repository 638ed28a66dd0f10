// One round's fixtures, and the way to the other rounds.

import { competitionLink, matchLink } from "../addresses.js";
import { h } from "../ui/dom.js";
import { changed, select, toggle } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { report } from "../ui/notices.js";
import { SIDES, absentees, dayAndTime, kickOffTime } from "../words.js";
import { entrantName, sideName } from "./entrants.js";
import { corrections, rescheduleButton } from "./organiser.js";
import { reportButton } from "./report.js";
import { SETTLEMENTS, isEarly, isUnplayed, roundName } from "./words.js";

/** @param {CompetitionFeed} feed */
export function fixturesPanel(feed) {
  const rows = feed.fixtures.map((fixture) =>
    h("li", { key: fixture.id }, row(feed, fixture), corrections(feed, fixture)),
  );
  const [kickOff, resting] = [feed.competition.kick_offs[feed.round - 1], byes(feed)];
  return (
    feed.round > 0 &&
    h(
      "section.panel.stack",
      { "aria-label": "Fixtures" },
      h("header.row.spread", h("h2", "Fixtures"), roundChoice(feed)),
      kickOff && h("div.row.spread", h("p", `Kick-off: ${kickOffTime(kickOff)}`), rescheduleButton(feed)),
      h("ul.fixtures", rows),
      resting.length > 0 &&
        h(
          "p.note",
          "Bye: ",
          resting.map((id, index) => [index > 0 && ", ", entrantName(feed, id)]),
        ),
      reportButton(feed),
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

/**
 * Who sits this round out.
 * @param {CompetitionFeed} feed
 */
function byes({ bracket, round, fixtures, competition }) {
  const drawn = fixtures.flatMap(({ home, away }) => [home, away]);
  const resting = competition.entrants.filter(
    ({ id, status }) => status === "entered" && !drawn.includes(id),
  );
  return bracket.find((each) => each.round === round)?.byes ?? resting.map(({ id }) => id);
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
  const { match, status, winner } = fixture;
  const live = isEarly(fixture) ? null : fixture.live_score;
  const score = fixture.score ?? live;
  const [home, away] = SIDES.map((side) =>
    h(
      "span",
      { class: [`${side}-name`, winner && winner === fixture[side] && "winner"] },
      sideName(feed, fixture, side),
    ),
  );
  const own = SIDES.some((side) => fixture[side] === feed.competition.you);
  const call = own && status === "playing" ? (isEarly(fixture) ? "Prepare" : "Play") : "Watch";
  return h(
    match ? "a" : "div.unplayed",
    { href: match && matchLink(match) },
    home,
    h(
      "span.result",
      { class: [live && "live", isUnplayed(fixture) && "on-paper"] },
      score ? `${score.home}–${score.away}` : status === "settled" ? "–" : "v",
    ),
    away,
    h("small", remarks(fixture)),
    match && h("span.call", { class: status !== "playing" && "wide" }, call),
  );
}

/** @param {Fixture} fixture */
function remarks(fixture) {
  const { group, status, deadline, suspended, shoot_out: kicks, settled_by: by, reason } = fixture;
  const out = SIDES.flatMap((side) => suspended[side]);
  const why = by !== "striking_out" && reason;
  const facts = [
    group && `Group ${group}`,
    status === "playing" &&
      !isEarly(fixture) &&
      (deadline ? `In play until ${dayAndTime(deadline)}` : "In play"),
    status === "playing" && out.length > 0 && `Without ${absentees(out)}`,
    kicks && `${kicks.home}–${kicks.away} on penalties`,
    by && SETTLEMENTS[by],
    why && by !== "award" && "Replay ordered",
  ];
  return [facts.filter(Boolean).join(" · "), why && [": ", h("q", h("bdi", why))]];
}
