// What only the organiser can do: start, cancel, change the field, move a round and correct a fixture.

import { Refusal } from "../api/client.js";
import { serverNow } from "../api/server.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { chosenTime, field, select, timeInput } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { SIDES } from "../words.js";
import { isEarly } from "./words.js";

const WALKOVER = { home: 3, away: 0 };

/** What leaving a competition that has started does to an entrant's fixtures. */
export const ON_LEAVING =
  "In a league or a group, results are struck out if fewer than half have been played. " +
  "Otherwise the remaining fixtures are lost 0–3. There is no way back in.";

/** @param {CompetitionFeed} feed */
export function startPanel(feed) {
  const { entrants, status } = feed.competition;
  if (!feed.organising || status !== "open") return null;
  const entered = entrants.filter((entrant) => entrant.status === "entered").length;
  return h(
    "section.panel.row.spread.call-to-act",
    h("p", `Entered so far: ${entered}. Starting closes the field and makes the draw.`),
    h("button.primary", { onclick: () => attempt(() => start(feed)) }, "Start"),
  );
}

/** @param {CompetitionFeed} feed */
export function cancelButton(feed) {
  const { status } = feed.competition;
  const cancel = async () =>
    (await ask("Cancel the competition?", "End it", h("p", "It ends for good, with no winner."))) &&
    feed.send({ type: "cancel" });
  const possible = feed.organising && (status === "open" || status === "running");
  return possible && h("button", { onclick: () => attempt(cancel) }, "Cancel the competition");
}

/** @param {CompetitionFeed} feed */
export function rescheduleButton(feed) {
  const { status, kick_offs: times, round: present } = feed.competition;
  const { round } = feed;
  const move = async () => {
    const answer = await ask(
      `Move round ${round}`,
      "Move it",
      field("Kick-off", timeInput("time", times[round - 1])),
    );
    const time = answer && chosenTime(answer, "time");
    if (time) await feed.send({ type: "reschedule", round, kick_off: time });
  };
  const toCome = round > present || (round === present && Date.parse(times[round - 1]) > serverNow());
  const possible = feed.organising && status === "running" && toCome;
  return possible && h("button.quiet", { onclick: () => attempt(move) }, "Move this round");
}

/** @param {CompetitionFeed} feed */
export function addEntrantButton(feed) {
  const add = async () => {
    /** @type {[string, string][]} */
    const ais = feed.ais.map(({ id, name }) => [id, name]);
    const answer = await ask(
      "Add an entrant",
      "Add",
      field("An account’s handle", h("input", { name: "manager", autocapitalize: "none" })),
      field("Or, with no handle, this AI", select(ais, { name: "ai" })),
    );
    if (!answer) return;
    const manager = String(answer.get("manager")).trim().replace(/^@/, "").toLowerCase();
    await feed.send({ type: "add_entrant", ...(manager ? { manager } : { ai: String(answer.get("ai")) }) });
  };
  return feed.organising && h("button", { onclick: () => attempt(add) }, "Add an entrant");
}

/**
 * @param {CompetitionFeed} feed
 * @param {Entrant} entrant
 */
export async function removeEntrant(feed, { id, name }) {
  const effect = feed.competition.status === "open" ? "The place is given up." : ON_LEAVING;
  if (await ask(`Remove ${name}?`, "Remove", h("p", effect)))
    await feed.send({ type: "withdraw", entrant: id });
}

/**
 * @param {CompetitionFeed} feed
 * @param {Fixture} fixture
 */
export function corrections(feed, fixture) {
  if (!feed.organising || !isCorrectable(feed, fixture)) return null;
  const names = SIDES.map((side) => feed.entrant(fixture[side])?.name).join(" v ");
  const button = (/** @type {string} */ label, /** @type {typeof award} */ deed) => {
    const onclick = () => attempt(() => deed(feed, fixture));
    return h("button.quiet", { onclick, "aria-label": `${label}: ${names}` }, label);
  };
  const bothIn = SIDES.every((side) => feed.entrant(fixture[side])?.status === "entered");
  const begun =
    bothIn && fixture.status !== "scheduled" && fixture.round <= feed.competition.round && !isEarly(fixture);
  return h("div.row.corrections", button("Award", award), begun && button("Order a replay", replay));
}

/**
 * A fixture that leads to a tie stands once that tie is over. While it is in play, only the server can tell.
 * @param {CompetitionFeed} feed
 * @param {Fixture} fixture
 */
function isCorrectable({ competition, bracket }, fixture) {
  const follows = (/** @type {Fixture} */ { qualifiers }) =>
    SIDES.some((side) => {
      const { winner_of: tie, group } = qualifiers?.[side] ?? {};
      return tie === fixture.id || (group && group === fixture.group);
    });
  const next = bracket.flatMap(({ ties }) => ties).filter(follows);
  const stands =
    fixture.settled_by === "striking_out" ||
    next.some(({ settled_by: by }) => by === "play" || by === "award");
  return competition.status !== "cancelled" && fixture.home && fixture.away && !stands;
}

/** @param {CompetitionFeed} feed */
async function start(feed) {
  const absent = feed.competition.entrants
    .filter(({ status }) => status === "invited")
    .map(({ name }) => name);
  const warning = h("p", `Invited, but not entered, and so left out: ${absent.join(", ")}.`);
  if (absent.length === 0 || (await ask("Start without them?", "Start", warning))) {
    await feed.send({ type: "start" });
  }
}

/**
 * @param {CompetitionFeed} feed
 * @param {Fixture} fixture
 */
function award(feed, fixture) {
  const goals = (/** @type {FormData | null} */ typed) =>
    SIDES.map((side) => {
      const defaultValue = typed?.get(side) ?? (fixture.score ?? WALKOVER)[side];
      const input = h("input", { name: side, type: "number", min: 0, max: 99, required: true, defaultValue });
      return field(`Goals for ${feed.entrant(fixture[side])?.name}`, input);
    });
  return correct(
    "Award the fixture",
    "Award it",
    (typed) => [h("p", "This score counts in place of the match’s."), h("div.pairs", goals(typed))],
    (answer, reason) => {
      const score = { home: Number(answer.get("home")), away: Number(answer.get("away")) };
      return feed.send({ type: "award", fixture: fixture.id, score, reason });
    },
  );
}

/**
 * @param {CompetitionFeed} feed
 * @param {Fixture} fixture
 */
function replay(feed, fixture) {
  return correct(
    "Have the fixture replayed",
    "Replay it",
    () => h("p", "Its match no longer counts, and a new one is made, with fresh dice."),
    (_, reason) => feed.send({ type: "replay", fixture: fixture.id, reason }),
  );
}

/**
 * Asks for a reason. After a refusal it asks again, with the cause and all that was typed.
 * @param {string} title
 * @param {string} yes
 * @param {(typed: FormData | null) => Child} content
 * @param {(answer: FormData, reason: string) => Promise<void>} send
 * @param {{typed: FormData, cause: string}} [refused]
 * @returns {Promise<void>}
 */
async function correct(title, yes, content, send, refused) {
  const defaultValue = refused?.typed.get("reason") ?? "";
  const input = h("input", { name: "reason", required: true, maxlength: 256, defaultValue });
  const typed = await ask(
    title,
    yes,
    content(refused?.typed ?? null),
    field("Reason, which everybody can read", input),
    refused && h("p.refused", { role: "alert" }, refused.cause),
  );
  if (!typed) return;
  try {
    await send(typed, String(typed.get("reason")).trim());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await correct(title, yes, content, send, { typed, cause: error.message });
  }
}
