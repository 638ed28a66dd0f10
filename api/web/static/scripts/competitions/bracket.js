// A cup, drawn as a tree with the final on the right.

import { matchLink } from "../addresses.js";
import { h } from "../ui/dom.js";
import { SIDES } from "../words.js";
import { sideName } from "./entrants.js";
import { SETTLEMENTS, isEarly, isUnplayed } from "./words.js";

/** Rounds before the last of these are dropped once they are over, or the final would be lost in white space. */
const ROUNDS_KEPT = 4;

/** @param {CompetitionFeed} feed */
export function bracketPanel(feed) {
  const { round: now, rounds } = feed.competition;
  const shown = feed.bracket.filter(({ round }) => round >= now || round > rounds - ROUNDS_KEPT);
  if (shown.length === 0) return null;
  const slots = slotsOf(shown);
  const columns = shown.map(({ round, name, ties }) =>
    h(
      "div",
      { class: round === now && "present" },
      h("h3.eyebrow", name),
      h(
        "ol",
        { style: { "--slots": 2 ** (rounds - round) } },
        ties.map((tie) => branch(feed, tie, slots)),
      ),
    ),
  );
  return h(
    "div.panel.stack",
    h("h2", "Bracket"),
    h(
      "section.bracket",
      { tabindex: 0, "aria-label": "Bracket", class: shown.length > ROUNDS_KEPT && "tall" },
      columns,
    ),
  );
}

/**
 * Where the bracket does not fit, scrolls it to the round being played, and to the viewer's tie if he has one.
 * @param {HTMLElement} root
 */
export function revealPresentRound(root) {
  const tie = root.querySelector(".present .tie:has(.own)") ?? root.querySelector(".present .tie");
  const bracket = tie?.closest(".bracket");
  if (!tie || !bracket) return;
  const [inner, outer] = [tie.getBoundingClientRect(), bracket.getBoundingClientRect()];
  bracket.scrollBy(inner.left - outer.left, inner.top - outer.top - outer.height / 2);
}

/**
 * Each tie's place in its column, from 0. A bye leaves its place empty.
 * @param {BracketRound[]} rounds
 */
function slotsOf(rounds) {
  /** @type {Map<string, number>} */
  const slots = new Map();
  for (const { id, qualifiers } of rounds.flatMap(({ ties }) => ties).reverse()) {
    SIDES.forEach((side, lower) => {
      const feeder = qualifiers?.[side]?.winner_of;
      if (feeder) slots.set(feeder, 2 * (slots.get(id) ?? 0) + lower);
    });
  }
  return slots;
}

/**
 * @param {CompetitionFeed} feed
 * @param {Fixture} tie
 * @param {Map<string, number>} slots
 */
function branch(feed, tie, slots) {
  const { match, shoot_out: kicks, winner, settled_by: by } = tie;
  const live = isEarly(tie) ? null : tie.live_score;
  const score = tie.score ?? live;
  const slot = slots.get(tie.id);
  const sides = SIDES.map((side) => {
    const [won, own] = [winner, feed.competition.you].map((id) => id !== null && id === tie[side]);
    return h(
      "span.side",
      { class: [won && "winner", own && "own"] },
      h("span.who", sideName(feed, tie, side)),
      won &&
        by &&
        isUnplayed(tie) &&
        h("abbr.note", { title: SETTLEMENTS[by] }, by === "award" ? "awarded" : "default"),
      h(
        "b",
        { class: isUnplayed(tie) && "on-paper" },
        score?.[side],
        kicks && ` (${kicks[side]})`,
        won && h("span.unseen", " and wins"),
      ),
    );
  });
  return h(
    "li",
    { class: slot !== undefined && (slot % 2 ? "lower" : "upper"), style: { "--slot": (slot ?? 0) + 1 } },
    h(
      match ? "a.tie" : "div.tie",
      { href: match && matchLink(match), class: live && "live" },
      live && h("span.unseen", "In play: "),
      sides,
    ),
  );
}
