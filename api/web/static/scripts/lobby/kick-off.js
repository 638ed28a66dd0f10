// The way in for a newcomer: one click, and no questions.

import { playerName, signedIn } from "../api/account.js";
import { start } from "../api/seating.js";
import { h } from "../ui/dom.js";
import { nameField, submitted } from "../ui/fields.js";
import { shirt } from "../ui/icons.js";
import { attempt } from "../ui/notices.js";
import { ball, chalkLine, piece, pitch } from "../ui/pitch.js";

/** @type {Pair<Spot[]>} */
const A_MOVE = {
  home: [
    { x: 5, y: 50 },
    { x: 26, y: 62 },
    { x: 46, y: 18 },
    { x: 60, y: 82 },
    { x: 76, y: 38 },
  ],
  away: [
    { x: 95, y: 56 },
    { x: 82, y: 68 },
    { x: 60, y: 44 },
    { x: 68, y: 12 },
    { x: 38, y: 52 },
  ],
};

/** @param {RuleSet} rules */
export function kickOff(rules) {
  const rival = rules.ai_managers.find(({ id }) => id === rules.stand_in);
  const seats = () => ({ home: { name: playerName() }, away: { ai: rules.stand_in } });
  const onsubmit = submitted(() => attempt(() => start("v1/matches", { ruleset: rules.id, seats: seats() })));
  return h(
    "section.kick-off",
    h(
      "div.stack",
      h("h1", "Football, with cards and dice"),
      h("p", `${rules.description} You will learn it as you play.`),
      h(
        "form.row",
        { onsubmit },
        !signedIn() && nameField(),
        h("button.primary.large", `Play ${rival?.name}`),
      ),
    ),
    illustration(),
  );
}

function illustration() {
  const [, back, wing, , striker] = A_MOVE.home;
  const shot = { x: 91, y: 43 };
  return pitch(
    [chalkLine(back, wing, 0.5), chalkLine(wing, striker, 0.75), chalkLine(striker, shot)],
    A_MOVE.home.map((spot) => piece(spot, "player", shirt("home"))),
    A_MOVE.away.map((spot) => piece(spot, "player", shirt("away"))),
    ball(shot),
  );
}
