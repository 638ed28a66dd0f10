import { h } from "../ui/dom.js";
import { ballIcon, cardIcon, shirt } from "../ui/icons.js";
import { spelledOut } from "../words.js";
import { nameOf, numbers } from "./footballers.js";
import { stationsOf } from "./formations.js";

/**
 * Who is on the pitch, on the bench and gone, with their goals, cards and marking.
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
export function teamPanel(table, side) {
  const { formation, lineup, bench, gone, ratings } = table.view.state.teams[side];
  const stations = stationsOf(table.pack, formation);
  const playing = lineup.map(
    (player, slot) => player && row(table, side, player, shirt(side, slot || "GK"), stations[slot].name),
  );
  const named = lineup.some(Boolean);
  const group = (/** @type {string} */ title, /** @type {Footballer[]} */ players) =>
    players.length > 0 && [
      h("h3.eyebrow", title),
      h(
        "ul",
        players.map((player) => row(table, side, player, null, spelledOut(player.position))),
      ),
    ];
  return h(
    "section.panel.team",
    h("h2", table.names[side]),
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
 * @param {string} position
 */
function row(table, side, player, number, position) {
  const { state } = table.view;
  const team = state.teams[side];
  const job = team.marking.find(({ marker }) => marker === player.id);
  const left = team.departures.find((departure) => departure.player === player.id);
  const replaced = team.departures.find((departure) => departure.replaced_by === player.id);
  const tired = !left && team.tiredness[player.id];
  const about = [position, tired && `${tired}% tired`, job && `marks ${nameOf(state, job.opponent)}`];
  return h(
    "li",
    number,
    h(
      "span.who",
      player.name,
      " ",
      incidents(table, player.id),
      replaced && h("span.chip", `On ${replaced.moment}`),
      left && h("span.chip", { class: left.cause }, `${spelledOut(left.cause)} ${left.moment}`),
      h("small", about.filter(Boolean).join(" · ")),
    ),
    h("small", numbers(player)),
  );
}

/**
 * His goals and cards, each with its minute.
 * @param {ElevenASideTable} table
 * @param {string} player
 */
function incidents({ events, lines }, player) {
  return lines.flatMap(({ seq, moment }) => {
    const event = events[seq - 1];
    if ((event.type !== "GoalScored" && event.type !== "CardShown") || event.player !== player) return [];
    if (event.type === "CardShown") return h("span.incident", cardIcon(event.card), ` ${moment}`);
    const goal = h("span", { role: "img", "aria-label": "goal" }, ballIcon());
    return h("span.incident", goal, ` ${moment}`, event.own_goal && " (own goal)");
  });
}
