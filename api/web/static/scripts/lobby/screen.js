import { matchLink } from "../addresses.js";
import { getPages } from "../api/client.js";
import { h, render } from "../ui/dom.js";
import { keepFresh } from "../ui/growing-list.js";
import { setTitle } from "../ui/title.js";
import { accountPanel, accountWarning } from "./account.js";
import { Challenges } from "./challenges.js";
import { Invitations } from "./invitations.js";
import { kickOff } from "./kick-off.js";
import { lockNotice } from "./lock.js";
import { MatchList, isWorthListing } from "./match-list.js";
import { NewMatchForm } from "./new-match.js";
import { OwnMatches } from "./own-matches.js";
import { pairingForm } from "./pairing.js";
import { Seekers } from "./seekers.js";
import { Standings } from "./standings.js";

const PUBLIC_LISTS = [
  ["open=true", "Open", "Nobody is waiting for an opponent."],
  ["status=playing", "Live", "No match is being played."],
  ["status=finished", "Finished", "No match has finished yet."],
];

/** @param {Stage} stage */
export async function lobbyScreen(stage) {
  const { root, signal, rulesets } = stage;
  const form = new NewMatchForm(rulesets, draw);
  const challenges = new Challenges(stage, draw);
  const invitations = new Invitations(stage);
  const own = new OwnMatches(stage, draw);
  const seekers = new Seekers(stage, (id) => location.assign(matchLink(id)));
  const standings = new Standings(stage, draw);
  const lists = PUBLIC_LISTS.map(
    ([filter, title, none]) =>
      new MatchList(stage, draw, title, none, (most) =>
        getPages(`v1/matches?${filter}`, most, { signal }, isWorthListing),
      ),
  );

  function draw() {
    if (signal.aborted) return;
    const everybodys = lists.map((list) => list.draw());
    render(
      root,
      accountWarning(),
      lockNotice(),
      kickOff(rulesets[0]),
      h(
        "div.lobby.with-own",
        h("div.stack.own", challenges.draw(), invitations.draw(), own.draw()),
        h(
          "div.stack.forms",
          pairingForm(rulesets, own.unfinished, seekers.draw()),
          form.draw(),
          accountPanel(),
        ),
        h("div.stack", h("section.panel.stack", h("h2", "Matches"), everybodys), standings.draw()),
      ),
    );
  }

  const refresh = () =>
    Promise.all([own, invitations, seekers, standings, ...lists].map((part) => part.refresh()));

  setTitle("");
  await Promise.all([refresh(), challenges.refresh()]);
  draw();
  await Promise.all([keepFresh(() => refresh().then(draw), signal), challenges.follow()]);
}
