// The moment of a match that is on show. Live play and replays are the same thing: it moves along the
// feed one line of commentary at a time, and rests when it reaches the end.

import { sleep } from "../api/client.js";
import { report } from "../ui/notices.js";

/** @type {Record<string, number>} how long a line stays, at normal speed, by its event's type */
const DWELL_MILLISECONDS = {
  GoalScored: 2200,
  HeadToHeadRolled: 1900,
  CardShown: 1800,
  HalfEnded: 1800,
  ShotTaken: 1600,
  PlayersSelected: 1200,
  BallReceived: 650,
  AttackStarted: 650,
  PlayerDrafted: 650,
  BoostDealt: 350,
  TacticChosen: 350,
};
const USUAL_DWELL_MILLISECONDS = 1000;

export class Playhead {
  playing = false;
  /** Infinity shows news at once. */
  speed = 1;
  onmove = () => {};
  #feed;
  /** Counts changes of course, so that a view that was asked for before one is not shown after it. */
  #course = 0;
  #running = false;
  #seeking = false;

  /**
   * @param {import("./feed.js").Feed} feed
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
    this.#changeCourse();
    this.carryOn();
    this.onmove();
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
    this.seek(this.#next());
  }

  stepBack() {
    const { lines } = this.#feed;
    this.seek(lines[lines.findLastIndex(({ seq }) => seq <= this.target) - 1]?.seq ?? 1);
  }

  /** Goes to the present, and stays with it. */
  skip() {
    this.playing = true;
    this.#jump(this.#feed.latest.version);
  }

  /** Shows whatever the feed has beyond this moment, if it is playing. */
  carryOn() {
    if (this.playing && !this.#running && !this.#seeking) this.#run(this.#course).catch(this.#fail);
  }

  /** @param {number} course */
  async #run(course) {
    this.#running = true;
    for (let dwell = 0; this.behind; dwell = this.#dwell()) {
      const next = this.speed === Infinity ? this.#feed.latest.version : this.#next();
      const [view] = await Promise.all([this.#feed.viewAt(next), sleep(dwell)]);
      if (course !== this.#course) return;
      this.view = view;
      this.target = next;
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
    const ahead = this.#feed.lines.filter(({ seq }) => seq > this.target);
    return ahead.length > 1 ? ahead[0].seq : this.#feed.latest.version;
  }

  #dwell() {
    const line = this.#feed.lines.findLast(({ seq }) => seq <= this.target);
    return (DWELL_MILLISECONDS[line?.type ?? ""] ?? USUAL_DWELL_MILLISECONDS) / this.speed;
  }
}
