// One match, to play, watch or replay.

import { matchLink, revisit } from "../addresses.js";
import { standing } from "../alerts/news.js";
import { get } from "../api/client.js";
import { elevenASide } from "../eleven-a-side/game.js";
import { fiveASide } from "../five-a-side/game.js";
import { h, render } from "../ui/dom.js";
import { tell } from "../ui/dialog.js";
import { attempt } from "../ui/notices.js";
import { setTitle } from "../ui/title.js";
import { recall } from "../wallet.js";
import { SIDES, seatName, wasCalledOff } from "../words.js";
import { openFeed } from "./admission.js";
import { Camera } from "./camera.js";
import { ChanceBar } from "./chance-bar.js";
import { competitionStrip, occasionOf, watchOccasion } from "./competition.js";
import { keepFocus } from "./focus.js";
import { bookmarkOf, keepBookmark, newBookmark } from "./playback/bookmark.js";
import { Bulletin } from "./playback/bulletin.js";
import { isPressing } from "./playback/pacing.js";
import { Pauses } from "./playback/pauses.js";
import { Playhead } from "./playback/playhead.js";
import { paceControls, timeline } from "./playback/timeline.js";
import { PressBox } from "./press-box.js";
import { generalPrompt, pausePrompt, turnInTitle } from "./prompt.js";
import { Receipts } from "./receipts.js";
import { RecordPanel } from "./record.js";
import { Rematch } from "./rematch.js";
import { ReviewPanel } from "./review/panel.js";
import { scoreboard } from "./scoreboard.js";
import { seatPanel } from "./seat/panel.js";
import { absence, handedOver, waysToPlay } from "./seat/ways.js";
import { ticker } from "./ticker.js";
import { WaitingRoom } from "./waiting-room.js";

/** @typedef {import("../addresses.js").MatchAddress} MatchAddress */
/** @typedef {import("./feed.js").Feed} Feed */

/** @type {Record<string, Game>} */
const GAMES = { "five-a-side": fiveASide, "eleven-a-side": elevenASide };

/**
 * @param {Stage} stage
 * @param {MatchAddress} address
 */
export async function matchScreen(stage, address) {
  const { signal } = stage;
  const feed = await openFeed(address, signal);
  const { you, result, pack: packId } = feed.latest;
  const bookmark = opening(feed.latest, address);
  const [pack, view, occasion] = await Promise.all([
    get(`v1/packs/${packId}`, { signal }),
    feed.viewAt(bookmark.at),
    occasionOf(feed.latest, signal),
  ]);
  const playhead = new Playhead(feed, view);
  const screen = new MatchScreen(stage, address, feed, playhead, pack, bookmark, occasion);

  playhead.speed = result && !bookmark.seated ? (bookmark.speed ?? 1) : Number(recall("pace") ?? 1);
  playhead.onmove = screen.draw;
  feed.onnews = () => {
    if (signal.aborted) return;
    // The account has taken a seat, perhaps on another device, and may now see what a spectator could not.
    if (feed.latest.you !== you) return revisit();
    screen.waitingRoom.noticeLostSeat();
    screen.receipts.collect();
    // Before the start there is no play to unfold.
    if (feed.latest.status === "waiting") playhead.skip();
    else playhead.carryOn();
    screen.draw();
  };
  const countdown = setInterval(screen.tick, 1000);
  signal.addEventListener("abort", () => {
    clearInterval(countdown);
    playhead.pause();
  });
  if (bookmark.playing) playhead.resume();
  screen.draw();
  screen.receipts.collect();
  const learn = (/** @type {Occasion | null} */ now) => {
    screen.occasion = now;
    screen.draw();
  };
  await Promise.all([feed.follow(), occasion && watchOccasion(feed, signal, learn)]);
  if (!occasion) await screen.rematch.listen();
}

/**
 * A link's moment comes first, unless the viewer has a match to play. Then comes the last moment shown here.
 * @param {View} latest
 * @param {MatchAddress} address
 * @returns {Bookmark}
 */
function opening({ id, you, result, version }, address) {
  const kept = { ...newBookmark(id, version, !result), ...bookmarkOf(id) };
  const seated = you !== null && (!result || (kept.seated && address.at === null));
  const linked = !seated && address.at !== null;
  const at = Math.min((linked && address.at) || kept.at, version);
  return { ...kept, seated, at, playing: seated || (kept.playing && !linked && !(result && at === version)) };
}

class MatchScreen {
  /**
   * @param {Stage} stage
   * @param {MatchAddress} address
   * @param {Feed} feed
   * @param {Playhead} playhead
   * @param {unknown} pack
   * @param {Bookmark} bookmark
   * @param {Occasion | null} occasion
   */
  constructor(stage, address, feed, playhead, pack, bookmark, occasion) {
    const rules = stage.rulesets.find(({ id }) => id === feed.latest.ruleset);
    if (!rules || !GAMES[rules.id])
      throw new Error(`This page cannot show a match of ${feed.latest.ruleset}.`);
    this.stage = stage;
    this.feed = feed;
    this.playhead = playhead;
    this.pack = pack;
    this.rules = rules;
    this.game = GAMES[rules.id];
    this.address = address;
    this.bookmark = bookmark;
    this.occasion = occasion;
    this.camera = new Camera(stage.root);
    this.pauses = new Pauses(feed, playhead, bookmark, this.draw);
    this.bulletin = new Bulletin(feed, bookmark, this.draw);
    this.pressBox = new PressBox(feed, this.game, this.draw);
    this.record = new RecordPanel(feed, this.draw);
    this.chanceBar = new ChanceBar(feed, this.draw);
    this.review = new ReviewPanel(feed, this.draw, (seq) => {
      playhead.seek(seq);
      this.camera.returnToPlay();
    });
    this.receipts = new Receipts(feed, this.draw);
    this.waitingRoom = new WaitingRoom(stage, feed, address, this.draw);
    this.rematch = new Rematch(feed, this.draw);
    if (bookmark.seated || !feed.latest.result) playhead.onskip = (lines) => this.bulletin.noteMissed(lines);
    playhead.onhurry = (lines) => this.bulletin.noteHurry(lines);
    playhead.highlights = (ahead) =>
      (bookmark.seated && this.game.highlights?.(ahead, handedOver(feed.latest))) || ahead;
  }

  draw = () => {
    const { root, signal } = this.stage;
    if (signal.aborted) return;
    this.#keepPlace();
    const table = this.#table();
    setTitle(`${turnInTitle(table)}${table.names.home} v ${table.names.away}`);
    const hadFocus = root.contains(document.activeElement);
    render(root, this.#layout(table));
    if (hadFocus) keepFocus(root);
    this.camera.follow(this.playhead.playing);
    this.pauses.goOn();
  };

  /** The server's clock runs while play unfolds, and watching must not cost a player his decision. */
  tick = () => {
    if (!this.feed.latest.decision?.deadline) return;
    if (this.playhead.behind && isPressing(this.feed.latest)) this.playhead.hurry();
    this.draw();
  };

  #keepPlace() {
    const { bookmark, address } = this;
    const { view, playing, speed } = this.playhead;
    // The link's moment has been left, and a reload must not go back to it.
    if (address.at !== null && view.version !== bookmark.at) {
      address.at = null;
      history.replaceState(null, "", matchLink(view.id, address.side ? { side: address.side } : undefined));
    }
    bookmark.seated &&= !view.result;
    if (view.version > bookmark.furthest)
      bookmark.seen = view.result || view.status === "waiting" ? null : view.score;
    bookmark.known = standing(this.feed.latest);
    bookmark.speed = Number.isFinite(speed) ? speed : null;
    bookmark.furthest = Math.max(bookmark.furthest, view.version);
    keepBookmark(Object.assign(bookmark, { at: view.version, playing, shown: Date.now() }));
  }

  /** @param {Table} table */
  #layout(table) {
    const { feed, playhead, game } = this;
    const { view, latest, lines, seated } = table;
    const period = game.period(view.state);
    if (latest.status === "waiting" || wasCalledOff(latest)) {
      const strip = this.occasion && competitionStrip(table, this.occasion);
      return [
        scoreboard(table, period),
        strip,
        this.waitingRoom.draw(table),
        seated && this.#preparations(table),
      ];
    }
    const toReview = () => this.stage.root.querySelector(".review")?.scrollIntoView();
    const showSquads = () => tell("The squads", "Close", h("div.stack.squads", game.squads(table)));
    return [
      scoreboard(table, period, [
        h("button.squads-button", { onclick: showSquads }, "Squads"),
        this.chanceBar.draw(table),
      ]),
      this.occasion ? competitionStrip(table, this.occasion) : this.rematch.draw(table),
      this.waitingRoom.spectatorsNote(),
      !seated && timeline(feed, playhead, this.bookmark.furthest),
      h(
        "div.match",
        h(
          "div.stack",
          ticker(
            lines.at(-1),
            seated
              ? paceControls(table, playhead)
              : view.result && h("button.pace", { onclick: toReview }, "Read the review"),
            !seated && !playhead.playing && playhead.behind,
          ),
          this.bulletin.draw(table),
          seated && absence(table),
          generalPrompt(table),
          game.board(table),
          pausePrompt(table),
          latest.result && this.bookmark.furthest >= latest.version && this.review.draw(table),
        ),
        h(
          "div.stack.beside",
          seated && waysToPlay(table, game.ways),
          this.pressBox.draw(table, lines),
          seated ? seatPanel(table) : this.record.draw(table),
          this.receipts.draw(),
        ),
        h("div.stack", game.squads(table)),
      ),
    ];
  }

  /** @param {Table} table */
  #preparations(table) {
    if (table.latest.play === "by_mail") return h("div.stack.preparations", this.game.preparations?.(table));
    return h(
      "div.stack.preparations",
      this.game.preparations?.(table),
      absence(table),
      waysToPlay(table, this.game.ways),
      seatPanel(table),
    );
  }

  /** @returns {Table} */
  #table() {
    const { feed, game, rules, pack, bookmark } = this;
    const { latest } = feed;
    const { view } = this.playhead;
    const open = view.decision?.id === latest.decision?.id ? latest.decision : null;
    const decision = open?.kind === "continue" && !bookmark.held ? null : open;
    const [home, away] = SIDES.map((side) => game.teamName?.(view.state, side) ?? seatName(view.seats[side]));
    return {
      view,
      latest,
      rules,
      pack,
      decision,
      names: home === away ? { home: `${home} (home)`, away: `${away} (away)` } : { home, away },
      events: feed.events.slice(0, view.version).map(({ event }) => event),
      lines: feed.lines.filter(({ seq }) => seq <= view.version),
      seated: bookmark.seated,
      present: () => feed.latest,
      held: bookmark.held,
      hold: (held) => {
        bookmark.held = held;
        if (!held && decision?.kind === "continue") this.camera.returnToPlay();
        this.draw();
      },
      pencilled: pencilledFor(decision, bookmark.pencilled),
      pencil: (command) => {
        bookmark.pencilled = command;
        this.draw();
      },
      occasion: this.occasion,
      send: (command, ...following) => {
        if (command.decision) {
          Object.assign(bookmark, { missed: [], hurried: null });
          this.playhead.cutShort();
        }
        if (setsPlayGoing(command, decision)) this.camera.returnToPlay();
        const inOrder = async () => {
          for (const each of [command, ...following]) await feed.send(each);
        };
        attempt(inOrder).then(this.draw);
      },
      submit: (command) => feed.send(command),
    };
  }
}

/**
 * Handing over does so if it covers the open decision, and resigning brings the end.
 * @param {Command} command
 * @param {Decision | null} decision
 */
function setsPlayGoing({ type, kinds }, decision) {
  return type === "resign" || (type === "delegate" && (!kinds || kinds.includes(decision?.kind ?? "")));
}

/**
 * An answer that was begun in the waiting room names no decision, and is kept for the one that it answers.
 * @param {Decision | null} decision
 * @param {Command | null} command
 */
function pencilledFor(decision, command) {
  if (!command || command.decision) return command?.decision === decision?.id ? command : null;
  return !decision || decision.actions[0].type === command.type ? command : null;
}
