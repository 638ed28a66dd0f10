// The server pauses at stoppages so that it stays with the screen. This ends each pause once it has been seen.

import { Refusal } from "../../api/client.js";
import { report } from "../../ui/notices.js";

export class Pauses {
  #ending = false;
  #feed;
  #playhead;
  #bookmark;
  #redraw;

  /**
   * @param {import("../feed.js").Feed} feed
   * @param {import("./playhead.js").Playhead} playhead
   * @param {Bookmark} bookmark
   * @param {() => void} redraw
   */
  constructor(feed, playhead, bookmark, redraw) {
    this.#feed = feed;
    this.#playhead = playhead;
    this.#bookmark = bookmark;
    this.#redraw = redraw;
  }

  async goOn() {
    if (this.#ending || !this.#due()) return;
    this.#ending = true;
    const { version } = this.#feed.latest;
    try {
      await this.#playhead.dwelt;
      const decision = this.#due();
      if (decision) await this.#feed.send(decision.actions[0]);
    } catch (error) {
      // The clock, or another tab, may have ended it first. Until that news comes, there is nothing to do.
      const overtaken = error instanceof Refusal && error.status === 409;
      if (overtaken && this.#feed.latest.version === version) return;
      if (!overtaken) {
        this.#bookmark.held = true;
        report(error);
      }
    } finally {
      this.#ending = false;
    }
    this.#redraw();
  }

  #due() {
    const { decision, version } = this.#feed.latest;
    const seen = this.#playhead.playing && this.#playhead.view.version === version;
    return seen && !this.#bookmark.held && decision?.kind === "continue" ? decision : null;
  }
}
