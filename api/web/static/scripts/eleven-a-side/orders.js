// Substitutions, formation and marking: given at any time, and carried out at the next stoppage.

import { h } from "../ui/dom.js";
import { field, select, submitted } from "../ui/fields.js";
import { OPPONENT, counted } from "../words.js";
import { NUMBERS_EXPLAINED, asChoices, nameOf, outfielders } from "./footballers.js";

/** @param {ElevenASideTable} table */
export function ordersPanel(table) {
  const { you, result, state } = table.latest;
  if (!you || result || state.period === "team_sheets") return null;
  const waiting = state.orders[you] ?? [];
  return h(
    "section.panel.stack.orders",
    h(
      "details",
      h("summary", "Give an order: substitution, formation or marking"),
      h(
        "div.stack",
        h(
          "p.note",
          `An order stays secret until it is carried out, at the next stoppage. ${NUMBERS_EXPLAINED}`,
        ),
        substitution(table, you, waiting),
        formation(table, you),
        marking(table, you),
      ),
    ),
    waiting.length > 0 &&
      h(
        "ul",
        waiting.map((order) => h("li", h("span.chip", "At the next stoppage"), " ", inWords(state, order))),
      ),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 * @param {Order[]} waiting
 */
function substitution({ latest: { state }, send }, side, waiting) {
  const team = state.teams[side];
  const left =
    state.substitutes_allowed -
    team.came_on.length -
    waiting.filter(({ type }) => type === "substitute").length;
  if (left <= 0) return h("p.note", "You have no substitutions left.");
  const keepersLast = (/** @type {(Footballer | null)[]} */ players) =>
    asChoices(players.filter((player) => player !== null).reverse());
  return h(
    "form.order",
    {
      key: team.bench.length,
      onsubmit: submitted((answer) => send({ type: "substitute", ...Object.fromEntries(answer) })),
    },
    h("h3.eyebrow", `${counted(left, "substitution")} left`),
    field("Take off", select(keepersLast(team.lineup), { name: "player_off" })),
    field("Bring on", select(keepersLast(team.bench), { name: "player_on" })),
    field(
      "If a midfielder comes on inspired",
      select(
        [
          ["shooting", "He shoots better"],
          ["work_rate", "He works harder"],
        ],
        { name: "inspiration" },
      ),
    ),
    h("button", "Order the substitution"),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
function formation({ latest, pack, send }, side) {
  const initial = latest.state.teams[side].formation;
  const choice = select(
    Object.keys(pack.formations).map((name) => [name, name]),
    { name: "formation", initial },
  );
  return h(
    "form.order",
    {
      key: initial,
      onsubmit: submitted((answer) => send({ type: "change_formation", ...Object.fromEntries(answer) })),
    },
    h("h3.eyebrow", "Formation"),
    field("Change to", choice),
    h("button", "Order the formation"),
  );
}

/**
 * @param {ElevenASideTable} table
 * @param {Side} side
 */
function marking({ latest: { state }, pack, send }, side) {
  const own = outfielders(state.teams[side]);
  const theirs = outfielders(state.teams[OPPONENT[side]]).reverse();
  const jobs = Array.from({ length: pack.numbers.markers }, (_, index) =>
    state.teams[side].marking.at(index),
  );
  const onsubmit = submitted((answer) => {
    const opponents = answer.getAll("opponent");
    const pairs = answer.getAll("marker").map((marker, index) => ({ marker, opponent: opponents[index] }));
    send({ type: "set_marking", marking: pairs.filter(({ marker }) => marker) });
  });
  return h(
    "form.order",
    { key: [...own, ...theirs].map(({ id }) => id).join(), onsubmit },
    h("h3.eyebrow", "Marking: it spoils shots, but a marker is out of position on the ball"),
    jobs.map((job, index) => [
      field(
        `Marker ${index + 1}`,
        select([["", "Nobody"], ...asChoices(own)], { name: "marker", initial: job?.marker }),
      ),
      field(
        `Opponent ${index + 1}`,
        select(asChoices(theirs), { name: "opponent", initial: job?.opponent ?? theirs[index]?.id }),
      ),
    ]),
    h("button", "Order the marking"),
  );
}

/**
 * @param {ElevenASideState} state
 * @param {Order} order
 */
function inWords(state, order) {
  switch (order.type) {
    case "substitute":
      return `${nameOf(state, order.player_on)} on for ${nameOf(state, order.player_off)}`;
    case "change_formation":
      return `Change to ${order.formation}`;
    case "set_marking": {
      const jobs = order.marking.map(
        (job) => `${nameOf(state, job.marker)} marks ${nameOf(state, job.opponent)}`,
      );
      return jobs.join(", and ") || "No marking";
    }
  }
}
