// All that the server says of one competition, kept up to date, and the way to send it commands.

import { isOwnAccount, signedIn } from "../api/account.js";
import { LONG_POLL_SECONDS, get, getText, sleep } from "../api/client.js";
import { clubsOf, sendCommand } from "../api/competitions.js";
import { isEarly } from "./words.js";

/** A round of AIs brings news many times a second. */
const BREATHER_MILLISECONDS = 400;
const HIDDEN_MILLISECONDS = 3000;
/** A goal is news of a match, and does not end the wait for news of its competition. */
const LIVE_SECONDS = 3;
const MOST_PLAYERS = 100;

export class CompetitionFeed {
  /** @type {TableRow[]} */
  table = [];
  /** @type {BracketRound[]} */
  bracket = [];
  /** @type {PlayerRecord[]} */
  scorers = [];
  /** @type {PlayerRecord[]} */
  offenders = [];
  /** @type {Fixture[]} of one round */
  fixtures = [];
  round = 0;
  onnews = () => {};
  #queue = Promise.resolve();
  #access;

  /**
   * @param {Competition} competition
   * @param {Club[]} clubs
   * @param {RuleSet["ai_managers"]} ais
   * @param {number | null} chosenRound with null, the fixtures are those of the round being played
   * @param {import("../api/client.js").Options} access
   */
  constructor(competition, clubs, ais, chosenRound, access) {
    this.competition = competition;
    this.clubs = clubs;
    this.ais = ais;
    this.chosenRound = chosenRound;
    this.path = `v1/competitions/${competition.id}`;
    this.#access = access;
  }

  /**
   * @param {Stage} stage
   * @param {string} id
   * @param {number | null} round
   */
  static async open({ rulesets, signal }, id, round) {
    const access = { token: signedIn()?.token, signal };
    /** @type {Competition} */
    const competition = await get(`v1/competitions/${id}`, access);
    const rules = rulesets.find((each) => each.id === competition.ruleset);
    const clubs = rules ? await clubsOf(rules, competition.pack) : [];
    const feed = new CompetitionFeed(competition, clubs, rules?.ai_managers ?? [], round, access);
    await feed.#catchUp(competition);
    return feed;
  }

  get organising() {
    return isOwnAccount({ manager: this.competition.organiser.id });
  }

  /** @param {string | null} id */
  entrant(id) {
    return this.competition.entrants.find((entrant) => entrant.id === id);
  }

  /** Even a finished competition may be corrected. A tab that is out of sight holds no connection open. */
  async follow() {
    while (this.competition.status !== "cancelled") {
      await sleep(document.hidden ? HIDDEN_MILLISECONDS : BREATHER_MILLISECONDS);
      const { status, version } = this.competition;
      const wait = document.hidden ? 0 : status === "running" ? LIVE_SECONDS : LONG_POLL_SECONDS;
      await this.#learn(await get(`${this.path}?after=${version}&wait=${wait}`, this.#access));
    }
  }

  /** @param {CompetitionCommand} command */
  async send(command) {
    await this.#learn(await sendCommand(this.competition.id, command));
  }

  /** @param {number} round one that is complete */
  report(round) {
    return getText(`${this.path}/report?round=${round}`, this.#access);
  }

  /** @param {number} round */
  turnTo(round) {
    this.chosenRound = round === this.competition.round ? null : round;
    return this.#inTurn(() => this.#catchUp(this.competition));
  }

  /** @param {Competition} competition */
  #learn(competition) {
    return this.#inTurn(async () => {
      if (competition.version > this.competition.version) await this.#catchUp(competition);
      else if (!document.hidden) await this.#readScores();
    });
  }

  /**
   * So that a slow answer never replaces a newer one.
   * @param {() => Promise<void>} reading
   */
  #inTurn(reading) {
    const turn = this.#queue.then(reading).then(() => this.onnews());
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async #readScores() {
    const isLive = (/** @type {Fixture} */ fixture) => fixture.status === "playing" && !isEarly(fixture);
    if (this.fixtures.some(isLive)) this.fixtures = await this.#read(`fixtures?round=${this.round}`);
    if (this.bracket.some(({ ties }) => ties.some(isLive))) this.bracket = await this.#read("bracket");
  }

  /** @param {string} part */
  async #read(part) {
    return (await get(`${this.path}/${part}`, this.#access)).items;
  }

  /** @param {Competition} competition */
  async #catchUp(competition) {
    const { format, rounds } = competition;
    const round = Math.min(this.chosenRound ?? competition.round, rounds);
    if (rounds > 0) {
      [this.fixtures, this.table, this.bracket, this.scorers, this.offenders] = await Promise.all([
        this.#read(`fixtures?round=${round}`),
        format === "cup" ? [] : this.#read("table"),
        format === "league" ? [] : this.#read("bracket"),
        this.#read(`scorers?limit=${MOST_PLAYERS}`),
        this.#read(`discipline?limit=${MOST_PLAYERS}`),
      ]);
    }
    this.round = round;
    this.competition = competition;
  }
}
