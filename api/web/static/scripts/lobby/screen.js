import { getPages } from "../api/client.js";
import { h, render } from "../ui/dom.js";
import { keepFresh } from "../ui/growing-list.js";
import { accountPanel, accountWarning } from "./account.js";
import { Challenges } from "./challenges.js";
import { Invitations } from "./invitations.js";
import { kickOff } from "./kick-off.js";
import { MatchList } from "./match-list.js";
import { NewMatchForm } from "./new-match.js";
import { OwnMatches } from "./own-matches.js";
import { pairingForm } from "./pairing.js";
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
  const standings = new Standings(stage, draw);
  const lists = PUBLIC_LISTS.map(
    ([filter, title, none]) =>
      new MatchList(stage, draw, title, none, (most) => getPages(`v1/matches?${filter}`, most, { signal })),
  );

  function draw() {
    if (signal.aborted) return;
    const waiting = challenges.open.length;
    document.title = `${waiting > 0 ? `(${waiting}) Challenged · ` : ""}Touchline`;
    const everybodys = lists.map((list) => list.draw());
    render(
      root,
      accountWarning(),
      kickOff(rulesets[0]),
      h(
        "div.lobby.with-own",
        h("div.stack.own", challenges.draw(), invitations.draw(), own.draw()),
        h("div.stack.forms", pairingForm(rulesets, own.unfinished), form.draw(), accountPanel()),
        h("div.stack", h("section.panel.stack", h("h2", "Matches"), everybodys), standings.draw()),
      ),
    );
  }

  const refresh = () => Promise.all([own, invitations, standings, ...lists].map((part) => part.refresh()));

  await Promise.all([refresh(), challenges.refresh()]);
  draw();
  await Promise.all([keepFresh(() => refresh().then(draw), signal), challenges.follow()]);
}
