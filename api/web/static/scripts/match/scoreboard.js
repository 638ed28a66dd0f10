import { h } from "../ui/dom.js";
import { cardIcon, shirt } from "../ui/icons.js";
import { SIDES, seatName, spelledOut, verdict } from "../words.js";

/**
 * @param {Table} table
 * @param {string} period
 */
export function scoreboard(table, period) {
  const { view, latest, names } = table;
  const { home, away } = view.score;
  const now = view.result ? verdict(view.result, names) : period;
  return h(
    "section.scoreboard",
    { "data-version": view.version },
    h("h1.unseen", `${names.home} v ${names.away}`),
    SIDES.map((side) => contender(table, side)),
    h("p.score", { key: `${home}–${away}` }, `${home}–${away}`),
    h("p.period", latest.status === "waiting" ? table.rules.name : now),
  );
}

/**
 * @param {Table} table
 * @param {Side} side
 */
function contender({ view, names, events }, side) {
  const manager = seatName(view.seats[side]);
  const about = [manager === names[side] ? spelledOut(side) : manager, view.you === side && "You"];
  const cards = events.flatMap((event) =>
    event.type === "CardShown" && event.side === side ? [event.card] : [],
  );
  return h(
    "div.contender",
    { class: side },
    shirt(side),
    h(
      "div",
      h("p.name", names[side]),
      h("p.about", about.filter(Boolean).join(" · "), " ", h("span.bookings", cards.map(cardIcon))),
    ),
  );
}
