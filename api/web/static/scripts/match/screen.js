// One match, to play, watch or replay.

import { revisit } from "../addresses.js";
import { get } from "../api/client.js";
import { elevenASide } from "../eleven-a-side/game.js";
import { fiveASide } from "../five-a-side/game.js";
import { h, render } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { recall } from "../wallet.js";
import { seatName, wasCalledOff } from "../words.js";
import { openFeed } from "./admission.js";
import { Playhead } from "./playhead.js";
import { PressBox } from "./press-box.js";
import { generalPrompt } from "./prompt.js";
import { RecordPanel } from "./record.js";
import { Rematch } from "./rematch.js";
import { scoreboard } from "./scoreboard.js";
import { seatPanel } from "./seat-panel.js";
import { ticker } from "./ticker.js";
import { paceControls, timeline } from "./timeline.js";
import { WaitingRoom } from "./waiting-room.js";

/** @typedef {import("../addresses.js").MatchAddress} MatchAddress */
/** @typedef {import("./feed.js").Feed} Feed */

/** @type {Record<string, Game>} */
const GAMES = { "five-a-side": fiveASide, "eleven-a-side": elevenASide };

const TIME_TO_DECIDE_MILLISECONDS = 20_000;

/**
 * @param {Stage} stage
 * @param {MatchAddress} address
 */
export async function matchScreen(stage, address) {
  const { signal } = stage;
  const feed = await openFeed(address, signal);
  const { you, result, version, pack: packId } = feed.latest;
  const at = you && !result ? null : address.at;
  const [pack, view] = await Promise.all([
    get(`v1/packs/${packId}`, { signal }),
    feed.viewAt(Math.min(at ?? version, version)),
  ]);
  const playhead = new Playhead(feed, view);
  const screen = new MatchScreen(stage, address, feed, playhead, pack);

  playhead.speed = result ? 1 : Number(recall("pace") ?? 1);
  playhead.playing = !result && at === null;
  playhead.onmove = screen.draw;
  feed.onnews = () => {
    if (signal.aborted) return;
    // The account has taken a seat, perhaps on another device, and may now see what a spectator could not.
    if (feed.latest.you !== you) return revisit();
    screen.waitingRoom.noticeLostSeat();
    playhead.carryOn();
    screen.draw();
  };
  const countdown = setInterval(screen.tick, 1000);
  signal.addEventListener("abort", () => {
    clearInterval(countdown);
    playhead.pause();
  });
  screen.draw();
  await feed.follow();
  await screen.rematch.listen();
}

class MatchScreen {
  /** @type {{decision: number, command: Command} | null} */
  #pencilled = null;
  /** A player stays in his seat until he has seen the end, even if the server is there already. */
  #seated;

  /**
   * @param {Stage} stage
   * @param {MatchAddress} address
   * @param {Feed} feed
   * @param {Playhead} playhead
   * @param {unknown} pack
   */
  constructor(stage, address, feed, playhead, pack) {
    const rules = stage.rulesets.find(({ id }) => id === feed.latest.ruleset);
    if (!rules || !GAMES[rules.id])
      throw new Error(`This page cannot show a match of ${feed.latest.ruleset}.`);
    this.stage = stage;
    this.feed = feed;
    this.playhead = playhead;
    this.pack = pack;
    this.rules = rules;
    this.game = GAMES[rules.id];
    this.#seated = feed.latest.you !== null && !feed.latest.result;
    this.pressBox = new PressBox(feed, this.draw);
    this.record = new RecordPanel(feed, this.draw);
    this.waitingRoom = new WaitingRoom(feed, address, this.draw);
    this.rematch = new Rematch(feed, this.draw);
  }

  draw = () => {
    const { root, signal } = this.stage;
    if (signal.aborted) return;
    const table = this.#table();
    document.title = `${table.decision ? "Your turn · " : ""}${table.names.home} v ${table.names.away} · Touchline`;
    const hadFocus = root.contains(document.activeElement);
    render(root, this.#layout(table));
    if (hadFocus) keepFocus(root);
  };

  /** The server's clock runs while play unfolds, and watching must not cost a player his decision. */
  tick = () => {
    const deadline = this.feed.latest.decision?.deadline;
    if (!deadline) return;
    if (this.playhead.behind && Date.parse(deadline) - Date.now() < TIME_TO_DECIDE_MILLISECONDS) {
      this.playhead.skip();
    }
    this.draw();
  };

  /** @param {Table} table */
  #layout(table) {
    const { feed, playhead, game } = this;
    const { view, latest } = table;
    const board = scoreboard(table, game.period(view.state));
    if (latest.status === "waiting" || wasCalledOff(latest)) return [board, this.waitingRoom.draw(table)];
    const seated = (this.#seated &&= !view.result);
    const lines = feed.lines.filter(({ seq }) => seq <= view.version);
    return [
      board,
      !seated && timeline(feed, playhead),
      this.rematch.draw(table),
      h(
        "div.match",
        h(
          "div.stack",
          ticker(lines.at(-1), seated && paceControls(playhead)),
          generalPrompt(table),
          game.board(table),
        ),
        h(
          "div.stack.beside",
          this.pressBox.draw(table, lines),
          seated ? seatPanel(table) : this.record.draw(table),
        ),
        h("div.stack", game.squads(table)),
      ),
    ];
  }

  /** @returns {Table} */
  #table() {
    const { feed, game, rules, pack } = this;
    const { latest } = feed;
    const { view } = this.playhead;
    const decision = view.decision?.id === latest.decision?.id ? latest.decision : null;
    const name = (/** @type {Side} */ side) =>
      game.teamName?.(view.state, side) ?? seatName(view.seats[side]);
    return {
      view,
      latest,
      rules,
      pack,
      decision,
      names: { home: name("home"), away: name("away") },
      events: feed.events.slice(0, view.version).map(({ event }) => event),
      pencilled: decision && this.#pencilled?.decision === decision.id ? this.#pencilled.command : null,
      pencil: (command) => {
        this.#pencilled = decision && { decision: decision.id, command };
        this.draw();
      },
      send: (command) => attempt(() => feed.send(command)).then(this.draw),
    };
  }
}

/**
 * An answered prompt takes the keyboard's focus away with it. The ticker holds it until the next one comes,
 * and on a small screen the window follows.
 * @param {HTMLElement} root
 */
function keepFocus(root) {
  const focused = document.activeElement;
  /** @type {HTMLElement | null} */
  const holder = root.querySelector(".ticker");
  /** @type {HTMLElement | null} */
  const prompt = root.querySelector(".prompt");
  const next = prompt ?? holder;
  const unclaimed = focused === root || focused === holder || !root.contains(focused);
  if (!unclaimed || !next || next === focused) return;
  next.focus({ preventScroll: true });
  // Somebody who has just arrived should see the scoreboard first.
  if (focused !== root) next.scrollIntoView({ block: "nearest" });
}
