// The host's signed receipts for a match that is played here. All are kept, since the last would not show
// a rewrite that came before it. They could crowd the wallet's tokens out of localStorage, so they are not there.

import { h } from "../ui/dom.js";
import { attempt, explain } from "../ui/notices.js";
import { counted } from "../words.js";

const STORE = "receipts";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

export class Receipts {
  #count = 0;
  #askedAt = 0;
  #asking = false;
  #trouble = "";
  #feed;
  #redraw;
  #range;

  /**
   * @param {import("./feed.js").Feed} feed
   * @param {() => void} redraw
   */
  constructor(feed, redraw) {
    this.#feed = feed;
    this.#redraw = redraw;
    this.#range = IDBKeyRange.bound([feed.latest.id], [feed.latest.id, Infinity]);
  }

  /** Play never waits for it, and news that comes meanwhile is covered by the next receipt. */
  async collect() {
    if (this.#asking) return;
    this.#asking = true;
    try {
      do await this.#takeOne();
      while (this.#isOwed());
      this.#trouble = "";
    } catch (error) {
      this.#trouble = `The last receipt could not be kept: ${explain(error)}`;
    }
    this.#asking = false;
    this.#redraw();
  }

  draw() {
    if (this.#count === 0 && !this.#trouble) return null;
    return h(
      "section.panel.stack.receipts",
      h("h2", "Your receipts"),
      h(
        "p.note",
        `This browser holds ${counted(this.#count, "receipt")} signed by the host. `,
        "If they ever rewrite this match, ",
        h("code", "touchline verify"),
        " can show it from them.",
      ),
      this.#trouble && h("p.note", this.#trouble),
      this.#count > 0 && h("button", { onclick: () => attempt(() => this.#save()) }, "Save my receipts"),
    );
  }

  #isOwed() {
    const { you, version } = this.#feed.latest;
    return you !== null && version > this.#askedAt;
  }

  async #takeOne() {
    if (this.#isOwed()) {
      const { id, version } = this.#feed.latest;
      const { jws } = await this.#feed.read(`/receipt?at=${version}`);
      // Its end is part of the key, so that a second one for the same event cannot replace the first.
      await inStore((store) => store.put(jws, [id, version, jws.slice(-16)]));
      this.#askedAt = version;
    }
    this.#count = await inStore((store) => store.count(this.#range));
  }

  async #save() {
    const kept = await inStore((store) => store.getAll(this.#range));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([`${kept.join("\n")}\n`], { type: "text/plain" }));
    link.download = `${this.#feed.latest.id}.receipts.txt`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}

/**
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 */
async function inStore(ask) {
  database ??= open();
  return outcome(ask((await database).transaction(STORE, "readwrite").objectStore(STORE)));
}

function open() {
  const request = indexedDB.open("touchline");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return outcome(request);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
