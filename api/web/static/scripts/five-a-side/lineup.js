import { withPlayerAt } from "../match/lineups.js";
import { prompt } from "../match/prompt.js";
import { h } from "../ui/dom.js";
import { changed, select } from "../ui/fields.js";
import { shirt } from "../ui/icons.js";
import { piece, pitch } from "../ui/pitch.js";
import { OPPONENT, surname } from "../words.js";
import { earnings } from "./bonuses.js";
import { byId, tacticIcon } from "./cards.js";

/** @type {Record<string, Spot & {title: string}>} */
const POSITIONS = {
  GK: { title: "Keeper", x: 10, y: 50 },
  D: { title: "Defender", x: 33, y: 50 },
  ML: { title: "Left midfield", x: 56, y: 20 },
  MR: { title: "Right midfield", x: 56, y: 80 },
  S: { title: "Striker", x: 80, y: 50 },
};

const EMPTY_POSITION =
  "After a sending-off one position stays empty. It never attacks, and an attack on it gets through on a 50/50.";

/**
 * @param {FiveASideTable} table
 * @param {Decision} decision
 */
export function lineUpPrompt(table, decision) {
  const { view, pack, names } = table;
  const side = /** @type {Side} */ (view.you);
  const answer = table.pencilled ?? decision.actions[0];
  const { teams } = view.state;
  const tactic = byId(pack.tactics, String(teams[side].tactic));
  const rival = byId(pack.tactics, String(teams[OPPONENT[side]].tactic));
  const starters = Object.values(answer.lineup ?? {}).flatMap((id) => (id ? [byId(pack.players, id)] : []));
  const specialists = starters.filter((player) => player.tactics.includes(tactic.id)).length;
  return prompt(
    decision,
    "Name your line-up",
    `You play ${tactic.name}, and ${names[OPPONENT[side]]} plays ${rival.name}. The dice most often pick ` +
      "your striker to attack and your defender to tackle. This line-up is ready to go, or change it on the pitch." +
      (starters.length < Object.keys(POSITIONS).length ? ` ${EMPTY_POSITION}` : ""),
    h(
      "div.team-board",
      pitch(
        null,
        Object.keys(POSITIONS).map((position) => place(table, answer, position, tactic)),
      ),
    ),
    h(
      "div.row.spread",
      earnings(tactic, specialists, rival.id),
      h("button.primary.action", { onclick: () => table.send(answer) }, "Send them out"),
    ),
  );
}

/**
 * @param {FiveASideTable} table
 * @param {Command} answer
 * @param {string} position
 * @param {Tactic} tactic
 */
function place({ view, pack, pencil }, answer, position, tactic) {
  const side = /** @type {Side} */ (view.you);
  const lineup = answer.lineup ?? {};
  const inGoal = position === "GK";
  /** @type {[string, string][]} */
  const choices = view.state.teams[side].squad
    .filter(({ id, keeper }) => keeper === inGoal && !view.state.sent_off.includes(id))
    // Filling an empty position from the bench would put a player too many on the pitch.
    .filter(({ id }) => lineup[position] || Object.values(lineup).includes(id))
    .map(({ id, name }) => [id, surname(name)]);
  if (!inGoal && Object.values(lineup).includes(null)) choices.push(["", "Nobody"]);

  const onchange = changed((id) => pencil({ ...answer, lineup: withPlayerAt(lineup, position, id || null) }));
  const chosen = lineup[position];
  const player = chosen ? byId(pack.players, chosen) : null;
  return piece(
    POSITIONS[position],
    ["place", position],
    h("span.row", shirt(side, position), player?.tactics.includes(tactic.id) && tacticIcon(tactic, true)),
    select(choices, { value: chosen ?? "", onchange, "aria-label": POSITIONS[position].title }),
    player && h("span.tag", ratings(player)),
  );
}

/** @param {PlayerCard} player */
function ratings({ keeper, saving, skill, tackling, shooting }) {
  return keeper ? `Saving ${saving}` : `Sk ${skill} · Ta ${tackling} · Sh ${shooting}`;
}
