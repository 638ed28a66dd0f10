// Keeps what matters in sight on a small screen: the decision if there is one, and otherwise the play.

const MARGIN = 8;
const SUBJECTS = [".prompt:not([data-kind='continue'])", ".shoot-out", ".match .pitch", ".ticker"];

export class Camera {
  /** What was on show at the last redraw. The window moves only when that changes. */
  #scene = "";
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * Call it after each redraw. It leaves alone a viewer who has only just arrived, or who is busy with something else.
   * @param {boolean} playing
   */
  follow(playing) {
    const root = this.#root;
    const [before, subject] = [this.#scene, this.#subject()];
    const news = root.querySelector(".bulletin")?.textContent;
    this.#scene = [playing, subject?.className, subject?.dataset.decision, news].join();
    const scoreboard = root.querySelector(".scoreboard")?.clientHeight ?? 0;
    document.documentElement.style.setProperty("--below-scoreboard", `${scoreboard}px`);
    const attending = document.activeElement?.closest(".ticker, .prompt, .transport");
    if (before && before !== this.#scene && playing && attending) this.frame();
  }

  /** For a command that sets play going from somewhere else on the screen. */
  returnToPlay() {
    /** @type {HTMLElement | null} */ (this.#root.querySelector(".ticker"))?.focus({ preventScroll: true });
    this.frame();
  }

  /** Moves as little as it can to show the subject, with as much as fits of what leads up to it. */
  frame() {
    const box = (/** @type {string} */ selector) =>
      this.#root.querySelector(selector)?.getBoundingClientRect();
    const subject = this.#subject()?.getBoundingClientRect();
    const [ticker, scoreboard] = [box(".ticker"), box(".scoreboard")];
    if (!subject || !ticker || !scoreboard) return;
    const ceiling = scoreboard.height + MARGIN;
    const toShowItsEnd = subject.bottom + MARGIN - innerHeight;
    const toShowItsStart = subject.top - ceiling - (box(".bulletin")?.height ?? 0);
    const toShowTheTicker = ticker.top - ceiling;
    const top = Math.min(toShowItsStart, Math.max(toShowItsEnd, Math.min(toShowTheTicker, 0)));
    // A smooth scroll is cut short by the next redraw that changes the page's height.
    scrollBy({ top, behavior: "instant" });
  }

  #subject() {
    const found = SUBJECTS.map((selector) => this.#root.querySelector(selector)).find(Boolean);
    return /** @type {HTMLElement | undefined} */ (found);
  }
}
