// The controls that move the playhead.

import { h } from "../../ui/dom.js";
import { changed, select } from "../../ui/fields.js";
import { ballIcon, cardIcon, icon } from "../../ui/icons.js";
import { keep } from "../../wallet.js";
import { pausesAtStoppages } from "../seat/ways.js";

/** @typedef {import("../feed.js").Feed} Feed */
/** @typedef {import("./playhead.js").Playhead} Playhead */

/** @type {[string, string][]} */
const SPEEDS = [0.5, 1, 2, 4, 8].map((speed) => [String(speed), `${speed}×`]);

/**
 * For a player, who can hurry towards his next decision or, if play pauses for him, hold it at a stoppage.
 * @param {Table} table
 * @param {Playhead} playhead
 */
export function paceControls({ latest, held, hold }, playhead) {
  const onclick = () => playhead.skip();
  const title = "Have play wait at the next stoppage";
  return h(
    "div.row.pace",
    speedChoice(playhead, true),
    h("button.skip", { onclick, "aria-disabled": !playhead.behind }, "Skip"),
    pausesAtStoppages(latest) &&
      h("button", { title, "aria-pressed": held, onclick: () => hold(!held) }, "Hold"),
  );
}

/**
 * @param {Feed} feed
 * @param {Playhead} playhead
 * @param {number} furthest goals and cards after this event have not been seen, and are not given away
 */
export function timeline(feed, playhead, furthest) {
  const live = !feed.latest.result;
  const line = feed.lines.findLast(({ seq }) => seq <= playhead.target);
  const slider = h("input", {
    type: "range",
    min: 1,
    max: feed.latest.version,
    value: String(playhead.target),
    "aria-label": "Moment of the match",
    "aria-valuetext": line && `${line.moment ?? "Before kick-off"}: ${line.text}`,
    oninput: changed((seq) => playhead.seek(Number(seq))),
    onkeydown: (/** @type {KeyboardEvent} */ event) => stepByKey(event, playhead),
  });
  return h(
    "section.panel.timeline",
    { "aria-label": "Timeline" },
    transport(playhead, live),
    h(
      "div.track",
      slider,
      feed.lines.filter(({ seq }) => seq <= furthest).map((each) => marker(feed, playhead, each)),
    ),
    h("div.row", live && h("span.chip", playhead.playing ? "Live" : "Paused"), speedChoice(playhead, live)),
  );
}

/**
 * @param {Playhead} playhead
 * @param {boolean} live
 */
function transport(playhead, live) {
  const play = () => {
    if (!live && playhead.speed === Infinity) playhead.speed = 1;
    if (!live && !playhead.behind) playhead.seek(1);
    playhead.play();
  };
  /** @type {[string, Parameters<typeof icon>[0], () => void][]} */
  const buttons = [
    ["To the start", "start", () => playhead.seek(1)],
    ["Step back", "back", () => playhead.stepBack()],
    playhead.playing ? ["Pause", "pause", () => playhead.pause()] : ["Play", "play", play],
    ["Step forward", "forward", () => playhead.stepForward()],
    [live ? "To the present" : "To the end", "end", () => playhead.skip()],
  ];
  return h(
    "div.row.transport",
    buttons.map(([title, name, onclick]) =>
      h("button", { title, "aria-label": title, onclick, class: name === "play" && "primary" }, icon(name)),
    ),
  );
}

/**
 * Left to itself a slider would move by single events, most of which show nothing.
 * @param {KeyboardEvent} event
 * @param {Playhead} playhead
 */
function stepByKey(event, playhead) {
  if (event.key === "ArrowLeft") playhead.stepBack();
  else if (event.key === "ArrowRight") playhead.stepForward();
  else return;
  event.preventDefault();
}

/**
 * A goal or a card: the home side's above the track, and the away side's below.
 * @param {Feed} feed
 * @param {Playhead} playhead
 * @param {Line} line
 */
function marker(feed, playhead, { seq, moment, text }) {
  const { event } = feed.events[seq - 1];
  if (event.type !== "GoalScored" && event.type !== "CardShown") return [];
  const title = `${moment}: ${text}`;
  const style = { "--along": (seq - 1) / (feed.latest.version - 1) };
  return h(
    "button.marker",
    { class: event.side, style, title, "aria-label": title, onclick: () => playhead.seek(seq) },
    event.type === "CardShown" ? cardIcon(event.card) : ballIcon(),
  );
}

/**
 * @param {Playhead} playhead
 * @param {boolean} live the pace of live play is kept for the next match, and may be instant
 */
function speedChoice(playhead, live) {
  const onchange = changed((speed) => {
    playhead.speed = Number(speed);
    if (live) keep("pace", speed);
    playhead.onmove();
  });
  const initial = String(live || playhead.speed !== Infinity ? playhead.speed : 1);
  return select(live ? [...SPEEDS, ["Infinity", "Instant"]] : SPEEDS, {
    key: live,
    initial,
    onchange,
    "aria-label": "Speed",
  });
}
