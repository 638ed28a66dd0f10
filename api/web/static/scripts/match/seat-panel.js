// What a player can do at any time: hand decisions to an AI, share the match, or give it up.

import { matchLink } from "../addresses.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toggle } from "../ui/fields.js";
import { share } from "../ui/share.js";
import { spelledOut } from "../words.js";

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

/** @param {Table} table */
export function seatPanel({ latest, rules, send }) {
  if (!latest.you || latest.result) return null;
  const delegation = latest.delegations[latest.you];
  const handed = delegation?.kinds ?? [];
  const ai = delegation?.ai ?? rules.stand_in;
  const deputy = rules.ai_managers.find(({ id }) => id === ai)?.name ?? ai;

  const switches = rules.decision_kinds.map((kind) => {
    const checked = handed.includes(kind);
    const kinds = checked ? handed.filter((other) => other !== kind) : [...handed, kind];
    return toggle(KINDS[kind] ?? spelledOut(kind), {
      checked,
      onchange: () => send({ type: "delegate", ai, kinds }),
    });
  });
  const playOut = async () =>
    (await ask(
      "Let your assistant play it out?",
      "Play it out",
      h("p", "The result will count as yours."),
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
    share("Link for spectators", matchLink(latest.id)),
  );
}
