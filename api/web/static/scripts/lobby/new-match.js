// A match on any terms. Every game, AI, pack, team and option comes from the server's own list.

import { signedIn } from "../api/account.js";
import { get } from "../api/client.js";
import { start } from "../api/seating.js";
import { h } from "../ui/dom.js";
import { chosenTime, field, nameField, select, submitted, timeInput, toggle } from "../ui/fields.js";
import { attempt, report } from "../ui/notices.js";
import { SIDES, spelledOut } from "../words.js";
import { chosenOptions, optionField, packChoice } from "./game-options.js";
import { chosenSeats, seatChoice } from "./seat-choice.js";
import { chosenClock, chosenStart, clockChoice, handOverChoice, startChoice } from "./time-limits.js";

const ABOUT_TEAMS =
  "Whoever joins picks a team that you leave open. If you choose your opponent’s team, the match is rated only if yours is the same.";

export class NewMatchForm {
  /** @type {ChartPack["teams"]} */
  #teams = [];
  #rulesets;
  #rules;
  #pack;
  #redraw;
  #rival;

  /**
   * @param {RuleSet[]} rulesets
   * @param {() => void} redraw
   * @param {Manager} [rival] an account to challenge
   */
  constructor(rulesets, redraw, rival) {
    this.#rival = rival?.handle;
    this.#rulesets = rulesets;
    this.#rules = rulesets[0];
    this.#pack = this.#rules.packs[0];
    this.#redraw = redraw;
  }

  draw() {
    const rules = this.#rules;
    const title = this.#rival ? `Challenge @${this.#rival}` : "Set up a match";
    const onsubmit = submitted((answer) => attempt(async () => start("v1/matches", this.#terms(answer))));
    return h(
      "form.panel.stack",
      { onsubmit, "aria-label": title },
      h("h2", title),
      this.#rival && !signedIn() && nameField(),
      h(
        "fieldset.games",
        h("legend.unseen", "Game"),
        this.#rulesets.map((game) => this.#gameChoice(game)),
      ),
      h(
        "div.pairs",
        { key: rules.id },
        SIDES.map((side) => seatChoice(rules, side, "home", this.#rival)),
        this.#pack.teams.length > 0 && SIDES.map((side) => this.#teamChoice(side)),
      ),
      this.#pack.teams.length > 0 && h("small", ABOUT_TEAMS),
      this.#whoIsWho(),
      h("details", h("summary", "Options"), h("div.stack", { key: rules.id }, this.#options())),
      h("button.primary", this.#rival ? "Send the challenge" : "Start the match"),
    );
  }

  /** @param {RuleSet} game */
  #gameChoice(game) {
    const onchange = () => this.#choose(game, game.packs[0]).catch(report);
    const radio = h("input", { type: "radio", name: "game", checked: game === this.#rules, onchange });
    return h("label", radio, h("span", h("strong", game.name), h("small", game.description)));
  }

  /** @param {Side} side */
  #teamChoice(side) {
    const { teams } = this.#pack;
    const name = (/** @type {string} */ id) => this.#teams.find((team) => team.id === id)?.name ?? id;
    /** @type {[string, string][]} */
    const named = teams.map((id) => [id, name(id)]);
    const choice = select([["", "Left open"], ...named], { name: `${side}-team` });
    return field(`${spelledOut(side)} team`, choice);
  }

  #whoIsWho() {
    const teams = this.#teams.filter(({ id }) => this.#pack.teams.includes(id));
    const entry = (/** @type {string} */ name, /** @type {string} */ about) =>
      h("li", h("strong", name), " ", h("span.note", about));
    return h(
      "details",
      h("summary", teams.length > 0 ? "What the AIs and teams are like" : "What the AIs are like"),
      h(
        "ul.stack",
        this.#rules.ai_managers.map(({ name, description }) => entry(name, description)),
        teams.map(({ name, style, formation, power }) =>
          entry(name, `${style}. ${formation}, power ${power}.`),
        ),
      ),
    );
  }

  #options() {
    const rules = this.#rules;
    return [
      rules.options.map(optionField),
      packChoice(rules, this.#pack, (pack) => this.#choose(rules, pack).catch(report)),
      toggle("Unlisted", { name: "unlisted" }, "Only those with the link can watch."),
      h(
        "div.pairs",
        field("Time for each decision", clockChoice()),
        field("Time to take the seats", startChoice()),
      ),
      field("With a time limit, a stand-in keeps an absent manager’s seat", handOverChoice()),
      field("Kick-off time, if it is not to start at once", timeInput("kick-off")),
      this.#pack.teams.length > 0 &&
        toggle(
          "By mail",
          { name: "by-mail" },
          "It is played at its kick-off time, from each side’s team sheet and plan.",
        ),
      field("Seed, for repeatable dice", h("input", { name: "seed", placeholder: "None" })),
    ];
  }

  /**
   * @param {RuleSet} rules
   * @param {ListedPack} pack
   */
  async #choose(rules, pack) {
    this.#rules = rules;
    this.#pack = pack;
    this.#redraw();
    if (pack.teams.length === 0) return;
    this.#teams = (await get(`v1/packs/${pack.id}`)).teams;
    this.#redraw();
  }

  /** @param {FormData} answer */
  #terms(answer) {
    const kickOff = chosenTime(answer, "kick-off");
    if (answer.has("by-mail") && !kickOff) throw new Error("A match by mail needs a kick-off time.");
    return {
      ruleset: this.#rules.id,
      pack: this.#pack.name,
      seats: chosenSeats(answer),
      options: chosenOptions(this.#rules.options, answer),
      visibility: answer.has("unlisted") ? "unlisted" : "public",
      clock: chosenClock(answer),
      starts_by: kickOff ? null : chosenStart(answer),
      kick_off: kickOff,
      play: answer.has("by-mail") ? "by_mail" : "live",
      seed: answer.get("seed") || null,
    };
  }
}
