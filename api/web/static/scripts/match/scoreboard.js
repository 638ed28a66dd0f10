import { stakes } from "../lobby/stakes.js";
import { h } from "../ui/dom.js";
import { cardIcon, shirt } from "../ui/icons.js";
import { badge, nameplate, provenance } from "../ui/nameplate.js";
import { SIDES, seatName, spelledOut, verdict, wasCalledOff } from "../words.js";

/**
 * @param {Table} table
 * @param {string} period
 * @param {Child} [extras] a control, and the chances
 */
export function scoreboard(table, period, extras) {
  const { view, latest, names } = table;
  const { home, away } = view.score;
  const now = view.result ? verdict(view.result, names) : period;
  const unplayed = wasCalledOff(latest) ? "Called off" : latest.status === "waiting" && table.rules.name;
  return h(
    "section.scoreboard",
    { "data-version": view.version },
    h("h1.unseen", `${names.home} v ${names.away}`),
    SIDES.map((side) => contender(table, side)),
    h("p.score", { key: `${home}–${away}` }, unplayed ? "v" : `${home}–${away}`),
    h("p.period", unplayed || now),
    h("p.stakes", provenance(latest), stakes(latest)),
    extras,
  );
}

/**
 * @param {Table} table
 * @param {Side} side
 */
function contender({ view, latest, names, events }, side) {
  const seat = (latest.status === "waiting" ? latest : view).seats[side];
  const ownName = [seatName(seat), `${seatName(seat)} (${side})`].includes(names[side]);
  const manager = ownName ? [badge(seat), " ", spelledOut(side)] : nameplate(seat);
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
      h("p.about", manager, view.you === side && " ·\u00a0You", " ", h("span.bookings", cards.map(cardIcon))),
    ),
  );
}
