// An attack as it unfolds: the players, the dice, the boosts, and the sums that decided it.

import { h } from "../ui/dom.js";
import { cardIcon, shirt } from "../ui/icons.js";
import { OPPONENT, surname } from "../words.js";
import { boostCard, byId } from "./cards.js";

/** @typedef {{side: Side, steps: MatchEvent[]}} Attack */

const RATINGS = { duel: ["skill", "tackling"], shot: ["shooting", "saving"] };
const VERDICTS = {
  duel: { won: "Past him", lost: "Tackled", foul: "Level: a foul" },
  shot: { won: "Keeper beaten", lost: "Saved", foul: "" },
};

/**
 * The attack under way or else, so that its ending can be seen, the last one of this half.
 * @param {MatchEvent[]} events
 * @returns {Attack | null}
 */
export function latestAttack(events) {
  const start = events.findLastIndex(({ type }) => type === "AttackStarted" || type === "HalfEnded");
  const first = events[start];
  return first?.type === "AttackStarted" ? { side: first.side, steps: events.slice(start + 1) } : null;
}

/**
 * @param {FiveASideTable} table
 * @param {Attack | null} attack
 */
export function attackPanel(table, attack) {
  if (!attack) {
    const how =
      "Two d8s (eight-sided dice) pick an attacker and a defender by position. Each adds a d12 (a twelve-sided " +
      "die) to his rating, and the higher total wins. " +
      "An attacker who gets past then shoots at the keeper in the same way. " +
      "A sending-off leaves a position empty, and if the d8 picks it to defend, getting past is a 50/50.";
    return h("section.panel.attack", h("h2", "How an attack goes"), h("p.note", how));
  }
  const steps = attack.steps.map((_, index) => step(table, attack, index));
  return h(
    "section.panel.attack",
    h(
      "h2.row",
      shirt(attack.side),
      attack.side === table.view.you ? "You attack" : `${table.names[attack.side]} attacks`,
    ),
    h(
      "ol",
      steps.map((content) => content && h("li", content)),
    ),
  );
}

/**
 * @param {FiveASideTable} table
 * @param {Attack} attack
 * @param {number} index
 * @returns {Child}
 */
function step(table, { side, steps }, index) {
  const event = steps[index];
  const name = (/** @type {string} */ id) => surname(byId(table.pack.players, id).name);
  switch (event.type) {
    case "PlayersSelected":
      return h(
        "p.row",
        picked("white", event.white_rolls, `${name(event.attacker)} (${event.attacker_position})`),
        picked(
          "red",
          event.red_rolls,
          `${event.defender ? name(event.defender) : "Empty position"} (${event.defender_position})`,
        ),
      );
    case "HeadToHeadStarted": {
      // Until the roll, only the view has the boosts that have been played so far.
      const rolled = steps.slice(index).some(({ type }) => type === "HeadToHeadRolled");
      return !rolled && headToHead(side, table.view.state.attack?.head_to_head ?? event, name);
    }
    case "HeadToHeadRolled":
      return headToHead(side, event, name);
    case "UnopposedRunRolled":
      return h(
        "p.row",
        die("d12", event.roll),
        event.through ? "A 50/50: he is through." : "A 50/50: it runs away.",
      );
    case "FreeKickRolled":
      return h("p.row", die("d100", event.roll), event.direct ? "Direct free kick" : "Indirect free kick");
    case "BoostUsed":
      return h(
        "p.row",
        shirt(event.side),
        h("span.unseen", `${table.names[event.side]} `),
        "plays",
        boostCard(table.pack, event.boost),
      );
    case "CardShown":
      return h("p.row", cardIcon(event.card), name(event.player));
    case "GoalScored":
      return h("p.goal-flash", "Goal!");
    default:
      return null;
  }
}

/**
 * @param {string} colour
 * @param {number[]} rolls none, if only the other die was rolled again
 * @param {string} player
 */
function picked(colour, rolls, player) {
  return h(
    "span.row.picked",
    rolls.map((roll) => die(`${colour} d8`, roll)),
    player,
  );
}

/**
 * @param {Side} side the attacker's
 * @param {HeadToHead} contest
 * @param {(id: string) => string} name
 */
function headToHead(side, { contest, attack, defence, verdict, rerolled }, name) {
  const [attacking, defending] = RATINGS[contest];
  return h(
    "div.head-to-head",
    h(
      "p.row.spread",
      h("span.eyebrow", contest, rerolled && ", rerolled"),
      verdict && h("strong", VERDICTS[contest][verdict]),
    ),
    sum(side, name(attack.player), attacking, attack, verdict === "won"),
    sum(OPPONENT[side], name(defence.player), defending, defence, verdict === "lost"),
  );
}

/**
 * @param {Side} side
 * @param {string} name
 * @param {string} quality
 * @param {Effort} effort
 * @param {boolean} won
 */
function sum(side, name, quality, { rating, boost, die: roll }, won) {
  return h(
    "p.sum",
    shirt(side),
    h("span.who", h("strong", name), " ", h("small", quality), " "),
    h(
      "span.terms",
      h("b", rating),
      boost > 0 && [" + ", h("span.boost", { title: "Boost" }, boost)],
      " + ",
      die("d12", roll),
      " = ",
      h("b.total", { class: won && "won" }, roll === null ? "?" : rating + boost + roll),
    ),
  );
}

/**
 * @param {string} kind
 * @param {number | null} roll
 */
function die(kind, roll) {
  const label = `${kind}: ${roll ?? "not yet rolled"}`;
  return h("span.die", { class: kind, role: "img", title: kind, "aria-label": label }, roll ?? "?");
}
