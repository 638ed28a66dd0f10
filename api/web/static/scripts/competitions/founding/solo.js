// One click to a competition against the AIs: a season in a game that has clubs, and a cup in one that has none.

import { ownAccount } from "../../account/entrance.js";
import { competitionLink } from "../../addresses.js";
import { signedIn } from "../../api/account.js";
import { found, sendCommand } from "../../api/competitions.js";
import { h } from "../../ui/dom.js";
import { nameField, submitted } from "../../ui/fields.js";
import { attempt } from "../../ui/notices.js";
import { clubChoice } from "./clubs.js";

/** So that there is room for the rest of the competition's name. */
const LONGEST_NAME = 60;

/** @param {Offer[]} games */
export function soloOffers(games) {
  return h(
    "section.kick-off.solo",
    h(
      "div.stack",
      h("h1", "Leagues and cups"),
      h("p", "Run one for your friends, or take on the AIs now."),
      !signedIn() && h("div", nameField(), h("small", "Starting one opens an account in this name.")),
    ),
    games.map(({ rules, clubs }) => (clubs.length > 0 ? season(rules, clubs) : cup(rules))),
  );
}

/**
 * @param {RuleSet} rules
 * @param {Club[]} clubs
 */
function season(rules, clubs) {
  const onsubmit = submitted((answer) => {
    const team = answer.get("team") || clubs[Math.floor(Math.random() * clubs.length)].id;
    const rivals = clubs.filter(({ id }) => id !== team);
    const entrants = rivals.map(({ id, name }) => ({ ai: rules.stand_in, name, team: id }));
    attempt(() => begin("season", { ruleset: rules.id, format: "league", legs: 2, entrants }, team));
  });
  const about = `${rules.name}, home and away against ${clubs.length - 1} clubs.`;
  return h(
    "form.stack",
    { onsubmit },
    h("p", about),
    clubChoice(clubs),
    h("button.primary.large", "Play a season"),
  );
}

/** @param {RuleSet} rules */
function cup(rules) {
  const entrants = rules.ai_managers.map(({ id }) => ({ ai: id }));
  const onsubmit = submitted(() =>
    attempt(() => begin("cup", { ruleset: rules.id, format: "cup", entrants }, null)),
  );
  const about = `${rules.name}, a knock-out against its ${entrants.length} AIs.`;
  return h("form.stack", { onsubmit }, h("p", about), h("button.primary.large", "Play a cup"));
}

/**
 * @param {string} kind
 * @param {Parameters<typeof found>[1]} terms
 * @param {unknown} team
 */
async function begin(kind, terms, team) {
  const account = await ownAccount();
  const id = await found(
    account,
    {
      ...terms,
      name: `${[...account.name].slice(0, LONGEST_NAME).join("")}’s ${kind}`,
      visibility: "unlisted",
    },
    { team },
  );
  await sendCommand(id, { type: "start" });
  location.href = competitionLink(id);
}
