// Lists that grow on request, and are read again while they are in sight.

import { sleep } from "../api/client.js";
import { h } from "./dom.js";
import { report } from "./notices.js";

const AT_FIRST = 5;
const REFRESH_MILLISECONDS = 5000;

/** @template T */
export class GrowingList {
  /** @type {Page<T>} */
  #page = { items: [], next: null };
  #most = AT_FIRST;
  #look;
  #load;
  #redraw;

  /**
   * @param {{title: string, none: string | null, rows: (items: T[]) => Child}} look
   *   `none` is what to say if it is empty; with null, an empty list is not shown
   * @param {(most: number) => Promise<Page<T>>} load
   * @param {() => void} redraw
   */
  constructor(look, load, redraw) {
    this.#look = look;
    this.#load = load;
    this.#redraw = redraw;
  }

  async refresh() {
    const most = this.#most;
    const page = await this.#load(most);
    if (most === this.#most) this.#page = page;
  }

  draw() {
    const onclick = () => {
      this.#most *= 4;
      this.refresh().then(this.#redraw, report);
    };
    const { title, none, rows } = this.#look;
    const { items, next } = this.#page;
    if (items.length === 0 && none === null) return null;
    return h(
      "section",
      { "aria-label": title },
      h("h3.eyebrow", title),
      items.length > 0 ? rows(items) : h("p.note", none),
      next !== null && h("button.quiet", { onclick }, "Show more"),
    );
  }
}

/**
 * @param {() => Promise<void>} refresh
 * @param {AbortSignal} signal
 */
export async function keepFresh(refresh, signal) {
  while (!signal.aborted) {
    await sleep(REFRESH_MILLISECONDS);
    if (!document.hidden) await refresh();
  }
}
