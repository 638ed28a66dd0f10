// All that the server has told this viewer of one match, kept up to date.

import { LONG_POLL_SECONDS, get, post } from "../api/client.js";

export class Feed {
  /** @type {Envelope[]} */
  events = [];
  /** @type {Line[]} */
  lines = [];
  onnews = () => {};
  #queue = Promise.resolve();

  /**
   * @param {View} latest
   * @param {import("../api/client.js").Options} access
   */
  constructor(latest, access) {
    this.latest = latest;
    this.path = `v1/matches/${latest.id}`;
    this.access = access;
  }

  /**
   * @param {string} id
   * @param {import("../api/client.js").Options} access
   */
  static async open(id, access) {
    const feed = new Feed(await get(`v1/matches/${id}`, access), access);
    await feed.#catchUp(feed.latest);
    return feed;
  }

  /** Ends at full time. */
  async follow() {
    while (!this.latest.result) {
      await this.#learn(await this.read(`?after=${this.latest.version}&wait=${LONG_POLL_SECONDS}`));
    }
  }

  /** @param {Command} command */
  async send(command) {
    const { match } = await post(`${this.path}/commands`, command, this.access);
    await this.#learn(match);
  }

  /**
   * @param {number} seq
   * @returns {Promise<View>}
   */
  async viewAt(seq) {
    return seq === this.latest.version ? this.latest : this.read(`?at=${seq}`);
  }

  /** @param {string} suffix what follows the match's own path */
  read(suffix) {
    return get(this.path + suffix, this.access);
  }

  /**
   * A command's reply and the long poll bring the same news, so they take turns.
   * @param {View} view
   */
  #learn(view) {
    const turn = this.#queue.then(async () => {
      if (view.version <= this.latest.version) return;
      await this.#catchUp(view);
      this.onnews();
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** @param {View} view */
  async #catchUp(view) {
    // Full time lifts the secrets of events that we already hold.
    const after = view.result ? 0 : this.events.length;
    /** @type {[Envelope[], Page<Line>]} */
    const [events, { items: lines }] = await Promise.all([
      this.#eventsAfter(after),
      this.read(`/commentary?after=${after}`),
    ]);
    const extended = (/** @type {any[]} */ old, /** @type {any[]} */ news) => [
      ...old.filter(({ seq }) => seq <= after),
      ...news.filter(({ seq }) => seq <= view.version),
    ];
    this.events = extended(this.events, events);
    this.lines = extended(this.lines, lines);
    this.latest = view;
  }

  /**
   * @param {number} after
   * @returns {Promise<Envelope[]>}
   */
  async #eventsAfter(after) {
    const { items, next } = await this.read(`/events?after=${after}`);
    return next === null ? items : [...items, ...(await this.#eventsAfter(next))];
  }
}
