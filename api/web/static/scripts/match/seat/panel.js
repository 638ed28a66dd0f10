// What a player can do at any time: hand decisions to an AI, share the match, or give it up.

import { matchLink } from "../../addresses.js";
import { isOwnAccount } from "../../api/account.js";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toggle } from "../../ui/fields.js";
import { share } from "../../ui/share.js";
import { OPPONENT, spelledOut } from "../../words.js";
import { decisionKinds, handOver, handedOver, playOut, standIn } from "./ways.js";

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
  kicking_order: "Kickers in a shoot-out",
  orders: "Substitutions, formation and marking",
};

/** @param {Table} table */
export function seatPanel(table) {
  const { latest, rules, send } = table;
  if (!latest.you) return null;
  const handed = handedOver(latest);
  const ai = standIn(table);
  const deputy = rules.ai_managers.find(({ id }) => id === ai)?.name ?? ai;

  const other = OPPONENT[latest.you];

  const switches = decisionKinds(table).map((kind) => {
    const checked = handed.includes(kind);
    const kinds = checked ? handed.filter((other) => other !== kind) : [...handed, kind];
    const onchange = (/** @type {Event} */ event) => {
      // It moves when the server says so: he may yet think better of it.
      /** @type {HTMLInputElement} */ (event.target).checked = checked;
      handOver(table, kinds);
    };
    return toggle(KINDS[kind] ?? spelledOut(kind), { checked, onchange });
  });
  const resign = async () =>
    (await ask("Resign the match?", "Resign", h("p", "It will count as a defeat."))) &&
    send({ type: "resign" });

  return h(
    "section.panel.stack",
    h("h2", "Your seat"),
    h(
      "fieldset",
      h("legend.eyebrow", "Your stand-in handles"),
      switches,
      h("small", `It decides as ${deputy} would.`),
    ),
    h(
      "div.row",
      h("button", { onclick: () => playOut(table) }, "Play it out for me"),
      latest.status !== "waiting" && h("button", { onclick: resign }, "Resign"),
    ),
    isOwnAccount(latest.seats[other]) &&
      h("a.button", { href: matchLink(latest.id, { side: other }) }, `Go to your ${other} seat`),
    latest.status !== "waiting" && share("Link for spectators", matchLink(latest.id)),
  );
}
