// What a player can do at any time: hand decisions to an AI, share the match, or give it up.

import { matchLink } from "../addresses.js";
import { isOwnAccount } from "../api/account.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toggle } from "../ui/fields.js";
import { share } from "../ui/share.js";
import { OPPONENT, spelledOut } from "../words.js";

/** @type {Record<string, string>} */
const KINDS = {
  draft_player: "The draft",
  choose_tactic: "Tactics",
  select_lineup: "Line-ups",
  play_boost: "Boosts",
  team_sheet: "The team sheet",
  play: "Every play on the ball",
  challenge: "Challenges",
  offside_trap: "The offside trap",
  free_kick: "Free kicks",
  orders: "Substitutions, formation and marking",
};

const AT_STAKE =
  "This match is rated. If your assistant takes more than a tenth of your decisions, " +
  "you can lose rating in it but not gain any.";

/** @param {Table} table */
export function seatPanel({ latest, rules, send }) {
  if (!latest.you || latest.result) return null;
  const delegation = latest.delegations[latest.you];
  const handed = delegation?.kinds ?? [];
  const ai = delegation?.ai ?? rules.stand_in;
  const deputy = rules.ai_managers.find(({ id }) => id === ai)?.name ?? ai;

  const other = OPPONENT[latest.you];

  const switches = rules.decision_kinds.map((kind) => {
    const checked = handed.includes(kind);
    const kinds = checked ? handed.filter((other) => other !== kind) : [...handed, kind];
    const onchange = async (/** @type {Event} */ event) => {
      if (latest.rated && handed.length === 0) {
        /** @type {HTMLInputElement} */ (event.target).checked = false;
        if (!(await ask("Hand this to your assistant?", "Hand it over", h("p", AT_STAKE)))) return;
      }
      send({ type: "delegate", ai, kinds });
    };
    return toggle(KINDS[kind] ?? spelledOut(kind), { checked, onchange });
  });
  const playOut = async () =>
    (await ask(
      "Let your assistant play it out?",
      "Play it out",
      h("p", "The result will count as yours."),
      latest.rated && h("p", AT_STAKE),
    )) && send({ type: "delegate", ai });
  const resign = async () =>
    (await ask("Resign the match?", "Resign", h("p", "It will count as a defeat."))) &&
    send({ type: "resign" });

  return h(
    "section.panel.stack",
    h("h2", "Your seat"),
    h(
      "fieldset",
      h("legend.eyebrow", "Your assistant handles"),
      switches,
      h("small", `He decides as ${deputy} would.`),
    ),
    h(
      "div.row",
      h("button", { onclick: playOut }, "Play it out for me"),
      h("button", { onclick: resign }, "Resign"),
    ),
    isOwnAccount(latest.seats[other]) &&
      h("a.button", { href: matchLink(latest.id, { side: other }) }, `Go to your ${other} seat`),
    share("Link for spectators", matchLink(latest.id)),
  );
}
