import { h } from "../ui/dom.js";
import { ballIcon, conductIcon, shirt } from "../ui/icons.js";
import { counted } from "../words.js";
import { nameOf, numbers } from "./footballers.js";

/**
 * Who is on the pitch, on the bench and gone, with their goals, cards and marking.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function teamPanel(table, side) {
  const { name, formation, lineup, bench, gone, ratings } = table.view.state.teams[side];
  const playing = lineup.map((player, slot) => player && row(table, side, player, shirt(side, slot || "GK")));
  const named = lineup.some(Boolean);
  const group = (/** @type {string} */ title, /** @type {Footballer[]} */ players) =>
    players.length > 0 && [
      h("h3.eyebrow", title),
      h(
        "ul",
        players.map((player) => row(table, side, player, null)),
      ),
    ];
  return h(
    "section.panel.team",
    h("h2", name),
    h("p.note", `Power ${ratings.power}`, named && ` · ${formation}`),
    named && h("ul", playing),
    group(named ? "Bench" : "Squad", bench),
    group("Off", gone),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Footballer} player
 * @param {Child} number
 */
function row({ view: { state }, events }, side, player, number) {
  const team = state.teams[side];
  const goals = events.filter(
    (event) => event.type === "GoalScored" && event.player === player.id && !event.own_goal,
  );
  const job = team.marking.find(({ marker }) => marker === player.id);
  return h(
    "li",
    number,
    h(
      "span.who",
      player.name,
      " ",
      goals.length > 0 &&
        h("span", { role: "img", "aria-label": counted(goals.length, "goal") }, goals.map(ballIcon)),
      conductIcon(state.conduct, player.id),
      team.came_on.includes(player.id) && h("span.chip", "Sub"),
      job && h("small", `marks ${nameOf(state, job.opponent)}`),
    ),
    h("small", numbers(player)),
  );
}
