// The moment of a match that is on show. Live play and replays are the same thing: it moves along the
// feed one line of commentary at a time, and rests when it reaches the end.

import { sleep } from "../../api/client.js";
import { report } from "../../ui/notices.js";
import { dwell, firstToShow } from "./pacing.js";

export class Playhead {
  playing = false;
  /** Infinity shows news at once. */
  speed = 1;
  onmove = () => {};
  /** @type {(lines: Line[]) => void} hears of the lines that play goes past without showing */
  onskip = () => {};
  /** @type {(lines: Line[]) => void} hears of those among them that only the clock kept from being shown */
  onhurry = () => {};
  /** @type {(ahead: Line[]) => Line[]} chooses those that are worth showing */
  highlights = (ahead) => ahead;
  /** Settles when the line on show has had its time. */
  dwelt = Promise.resolve();
  #feed;
  /** Counts changes of course, so that a view that was asked for before one is not shown after it. */
  #course = 0;
  #running = false;
  #seeking = false;

  /**
   * @param {import("../feed.js").Feed} feed
   * @param {View} view
   */
  constructor(feed, view) {
    this.#feed = feed;
    this.view = view;
    /** Where it is going. `view` follows as soon as the server has sent it. */
    this.target = view.version;
  }

  get behind() {
    return this.target < this.#feed.latest.version;
  }

  play() {
    this.playing = true;
    this.cutShort();
    this.#changeCourse();
    this.carryOn();
    this.onmove();
  }

  /** After a reload, the line that was on show gets its time again. */
  resume() {
    this.playing = true;
    if (this.behind) this.#linger();
    this.carryOn();
  }

  /** The line on show has been read, so whatever comes next can come at once. */
  cutShort() {
    this.dwelt = Promise.resolve();
  }

  pause() {
    this.seek(this.target);
  }

  /** @param {number} seq */
  seek(seq) {
    this.playing = false;
    this.#jump(seq);
  }

  stepForward() {
    this.seek(this.#ahead().slice(0, -1)[0]?.seq ?? this.#feed.latest.version);
  }

  stepBack() {
    const { lines } = this.#feed;
    this.seek(lines[lines.findLastIndex(({ seq }) => seq <= this.target) - 1]?.seq ?? 1);
  }

  /** Goes to the present, and stays with it. */
  skip() {
    this.playing = true;
    this.onskip(this.#ahead());
    this.cutShort();
    this.#jump(this.#feed.latest.version);
  }

  /** Goes to the present because a decision cannot wait. */
  hurry() {
    this.#noteHurry(this.#feed.latest.version);
    this.skip();
  }

  /** Shows whatever the feed has beyond this moment, if it is playing. */
  carryOn() {
    if (this.playing && !this.#running && !this.#seeking) this.#run(this.#course).catch(this.#fail);
  }

  /** @param {number} course */
  async #run(course) {
    this.#running = true;
    while (this.behind) {
      const next = this.#next();
      this.#noteHurry(next);
      const [view] = await Promise.all([this.#feed.viewAt(next), this.dwelt]);
      if (course !== this.#course) return;
      const passed = this.#ahead().filter(({ seq }) => seq <= next);
      this.onskip(this.speed === Infinity || document.hidden ? passed : passed.slice(0, -1));
      this.view = view;
      this.target = next;
      if (passed.length > 0) this.#linger();
      this.onmove();
    }
    this.#running = false;
    if (this.view.result) this.pause();
  }

  /**
   * While the timeline is dragged, only one view is asked for at a time.
   * @param {number} seq
   */
  async #jump(seq) {
    this.target = seq;
    this.#changeCourse();
    this.onmove();
    if (this.#seeking) return;
    this.#seeking = true;
    try {
      while (this.view.version !== this.target) {
        this.view = await this.#feed.viewAt(this.target);
        this.onmove();
      }
    } catch (error) {
      this.#fail(error);
    }
    this.#seeking = false;
    this.carryOn();
  }

  #changeCourse() {
    this.#course += 1;
    this.#running = false;
  }

  /** @param {unknown} error */
  #fail = (error) => {
    report(error);
    this.playing = false;
    this.target = this.view.version;
    this.#changeCourse();
    this.onmove();
  };

  /** The last line brings the silent events after it too, among them the decision that it leads to. */
  #next() {
    const { latest } = this.#feed;
    if (this.speed === Infinity) return latest.version;
    const ahead = this.#ahead();
    const lines = this.highlights(ahead).filter((line) => line !== ahead.at(-1));
    return firstToShow(lines, this.speed, latest)?.seq ?? latest.version;
  }

  /** @param {number} next where play is about to go, whose line will be shown */
  #noteHurry(next) {
    const ahead = this.#ahead();
    const shown = ahead.findLast(({ seq }) => seq <= next)?.seq ?? 0;
    const dropped = this.highlights(ahead).filter(({ seq }) => seq < shown);
    if (dropped.length > 0 && this.speed !== Infinity) this.onhurry(dropped);
  }

  #ahead() {
    return this.#feed.lines.filter(({ seq }) => seq > this.target);
  }

  #linger() {
    const line = this.#feed.lines.findLast(({ seq }) => seq <= this.target);
    if (this.speed !== Infinity) this.dwelt = sleep(dwell(line) / this.speed);
  }
}
