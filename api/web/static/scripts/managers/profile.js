// An account as everybody sees it: its ratings over time, its matches, and a way to challenge it.

import { signedIn } from "../api/account.js";
import { get, getPages } from "../api/client.js";
import { lockNotice } from "../lobby/lock.js";
import { MatchList, isWorthListing } from "../lobby/match-list.js";
import { NewMatchForm } from "../lobby/new-match.js";
import { h, render } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";
import { setTitle } from "../ui/title.js";
import { ratingChart } from "./rating-chart.js";

/**
 * @param {Stage} stage
 * @param {string} who an id or a handle
 */
export async function profileScreen(stage, who) {
  const { root, signal, rulesets } = stage;
  /** @type {Profile} */
  const profile = await get(`v1/managers/${who}`, { signal });
  const own = profile.id === signedIn()?.id;
  const access = { token: own ? signedIn()?.token : undefined, signal };
  const matches = new MatchList(stage, draw, "Matches", "None yet.", (most) =>
    getPages(`v1/matches?manager=${profile.id}`, most, access, isWorthListing),
  );
  const challenge = !own && !profile.banned && new NewMatchForm(rulesets, draw, profile);
  /** @type {[Page<RatingChange>, void]} */
  const [{ items: history }] = await Promise.all([
    getPages(`v1/managers/${profile.id}/ratings`, Infinity, { signal }),
    matches.refresh(),
  ]);

  function draw() {
    if (signal.aborted) return;
    const records = profile.standings.map((standing) => {
      const game = rulesets.find(({ id }) => id === standing.ruleset)?.name ?? standing.ruleset;
      const changes = history.filter(({ ruleset }) => ruleset === standing.ruleset);
      return record(game, standing, changes);
    });
    const none = h(
      "p.panel.note",
      profile.banned ? "The host has banned this account." : "No rated match yet.",
    );
    render(
      root,
      h(
        "header.row.spread",
        h("h1", nameplate(profile, { linked: false })),
        own && h("a.button", { href: "#/account" }, "Your account"),
      ),
      h(
        "div.profile",
        h("div.stack", records.length > 0 ? records : none),
        h("div.stack", challenge && [lockNotice(), challenge.draw()], h("div.panel", matches.draw())),
      ),
    );
  }

  setTitle(`@${profile.handle}`);
  draw();
}

/**
 * @param {string} game
 * @param {Standing} standing
 * @param {RatingChange[]} changes
 */
function record(game, { elo, rank, played, won, drawn, lost }, changes) {
  const figures = { Rating: Math.round(elo), Rank: rank, Played: played, Won: won, Drawn: drawn, Lost: lost };
  return h(
    "section.panel.stack",
    h("h2", game),
    h(
      "dl.figures",
      Object.entries(figures).map(([title, figure]) => h("div", h("dt.eyebrow", title), h("dd", figure))),
    ),
    changes.length > 0 && ratingChart(game, changes),
  );
}
