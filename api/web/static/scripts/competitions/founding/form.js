// A new competition. Only its name has to be typed.

import { ownAccount } from "../../account/entrance.js";
import { competitionLink } from "../../addresses.js";
import { get, Refusal } from "../../api/client.js";
import { clubsOf, found } from "../../api/competitions.js";
import { chosenOptions, optionField, packChoice } from "../../lobby/game-options.js";
import { chosenClock, clockChoice, handOverChoice } from "../../lobby/time-limits.js";
import { h } from "../../ui/dom.js";
import { changed, field, requiredName, select, submitted, toggle } from "../../ui/fields.js";
import { attempt, report } from "../../ui/notices.js";
import { duration } from "../../words.js";
import { FORMATS } from "../words.js";
import { clubChoice } from "./clubs.js";
import { chosenSchedule, nextWeek, scheduleFields } from "./schedule.js";
import { USUAL_TIEBREAKS, tiebreakChoice } from "./tiebreaks.js";

const ROUND_SECONDS = [900, 3600, 86_400, 3 * 86_400, 7 * 86_400];

export class NewCompetitionForm {
  #format = "league";
  #timing = "";
  #firstKickOff = nextWeek();
  #tiebreaks = USUAL_TIEBREAKS;
  #games;
  #game;
  #redraw;

  /**
   * @param {Offer[]} games
   * @param {() => void} redraw
   */
  constructor(games, redraw) {
    this.#games = games;
    this.#game = games[0];
    this.#redraw = redraw;
  }

  draw() {
    const { rules, clubs } = this.#game;
    const onchange = changed((id) => {
      this.#game = this.#games.find((game) => game.rules.id === id) ?? this.#game;
      if (this.#timing === "by_mail" && this.#game.clubs.length === 0) this.#timing = "live";
      this.#redraw();
    });
    const games = select(
      this.#games.map((game) => [game.rules.id, game.rules.name]),
      { onchange },
    );
    const handles = h("input", { name: "invited", placeholder: "None", autocapitalize: "none" });
    return h(
      "form.panel.stack",
      { onsubmit: submitted((answer) => attempt(() => this.#create(answer))), "aria-label": "Organise one" },
      h("h2", "Organise one"),
      h("div.pairs", field("Its name", requiredName("name", "")), field("Game", games)),
      h("fieldset.games", h("legend.unseen", "Format"), this.#formatChoices()),
      h(
        "div.pairs",
        field("Places open to anyone", count("places", 7)),
        field("AI entrants", count("ais", 0)),
      ),
      h(
        "div.pairs",
        toggle("I play too", { name: "playing", defaultChecked: true }),
        clubs.length > 0 && clubChoice(clubs),
      ),
      h(
        "div",
        field("Places kept for accounts, by handle", handles),
        h("small", "Separate them with spaces or commas."),
      ),
      this.#timingChoice(),
      this.#timing !== "" && h("div.stack", scheduleFields(this.#firstKickOff)),
      h("details", h("summary", "Options"), h("div.stack", this.#options(rules))),
      h("details", h("summary", "Match rules"), h("div.stack", { key: rules.id }, this.#matchRules())),
      h("button.primary", "Create it"),
    );
  }

  /** Only a game with clubs has team sheets to hand in. */
  #timingChoice() {
    const onchange = changed((timing) => {
      this.#timing = timing;
      this.#redraw();
    });
    /** @type {[string, string][]} */
    const choices = [
      ["", "One after another"],
      ["live", "At set times, live"],
    ];
    if (this.#game.clubs.length > 0) choices.push(["by_mail", "At set times, by mail"]);
    return h(
      "div",
      field("Rounds are played", select(choices, { value: this.#timing, onchange })),
      this.#timing === "by_mail" &&
        h("small", "Managers hand in a team sheet and a plan beforehand, and nobody needs to be online."),
    );
  }

  #formatChoices() {
    return Object.entries(FORMATS).map(([format, { name, about }]) => {
      const onchange = () => {
        this.#format = format;
        this.#redraw();
      };
      const radio = h("input", { type: "radio", name: "format", checked: format === this.#format, onchange });
      return h("label", radio, h("span", h("strong", name), h("small", about)));
    });
  }

  /** @param {RuleSet} rules */
  #options(rules) {
    /** @type {[string, string][][]} */
    const [limits, ais] = [
      ROUND_SECONDS.map((seconds) => [String(seconds), duration(seconds)]),
      rules.ai_managers.map(({ id, name }) => [id, name]),
    ];
    const reorder = (/** @type {string[]} */ order) => {
      this.#tiebreaks = order;
      this.#redraw();
    };
    return [
      h(
        "div.pairs",
        this.#timing !== "by_mail" &&
          field(
            "Time for each round",
            select([["", "No limit"], ...limits], { name: "round", initial: "86400" }),
          ),
        field("The AIs", select([["", "A mix"], ...ais], { name: "ai", key: rules.id })),
      ),
      this.#format !== "cup" && toggle("Home and away", { name: "twice" }, "Each pair meets twice."),
      this.#format !== "cup" && tiebreakChoice(this.#tiebreaks, reorder),
      toggle("Unlisted", { name: "unlisted" }, "Only those with the link can enter or follow it."),
      toggle("Entrants shake the dice", { name: "entropy" }, "So that nobody has to trust the host’s seed."),
      field("Seed, for a repeatable draw and dice", h("input", { name: "seed", placeholder: "None" })),
    ];
  }

  #matchRules() {
    const { rules, pack } = this.#game;
    const choose = async (/** @type {ListedPack} */ chosen) => {
      const game = (this.#game = { ...this.#game, pack: chosen });
      game.clubs = await clubsOf(rules, chosen.id);
      this.#redraw();
    };
    return [
      packChoice(rules, pack, (chosen) => choose(chosen).catch(report)),
      field("Time for each decision", clockChoice()),
      field("With a time limit, a stand-in keeps an absent manager’s seat", handOverChoice()),
      this.#gameOptions().map(optionField),
    ];
  }

  /** A league's draws stand. A tie's cannot, and as on the server it has extra time if the game does. */
  #gameOptions() {
    return this.#game.rules.options.flatMap((option) => {
      if (option.id !== "tiebreak") return option;
      const choices = option.choices?.filter((choice) => choice !== "none") ?? [];
      const usual = choices.includes("extra_time") ? "extra_time" : choices[0];
      return this.#format === "league" ? [] : { ...option, choices, default: usual };
    });
  }

  /** @param {FormData} answer */
  async #create(answer) {
    const { rules, pack } = this.#game;
    const terms = {
      name: String(answer.get("name")).trim(),
      ruleset: rules.id,
      pack: pack.name,
      options: chosenOptions(this.#gameOptions(), answer),
      format: this.#format,
      legs: answer.has("twice") ? 2 : 1,
      places: Number(answer.get("places")),
      entrants: [...(await invited(answer)), ...aiEntrants(rules, answer)],
      tiebreaks: this.#tiebreaks,
      round_seconds: Number(answer.get("round")) || null,
      schedule: chosenSchedule(answer),
      play: this.#timing || "live",
      entropy: answer.has("entropy"),
      clock: chosenClock(answer),
      visibility: answer.has("unlisted") ? "unlisted" : "public",
      seed: answer.get("seed") || null,
    };
    const own = answer.has("playing") ? { team: answer.get("team") || null } : null;
    location.href = competitionLink(await found(await ownAccount(), terms, own));
  }
}

/**
 * @param {string} name
 * @param {number} defaultValue
 */
function count(name, defaultValue) {
  return h("input", { name, type: "number", min: 0, max: 128, defaultValue });
}

/**
 * Each is looked up, so that a refusal can say which of several handles is wrong.
 * @param {FormData} answer
 */
function invited(answer) {
  const handles =
    String(answer.get("invited"))
      .toLowerCase()
      .match(/[^\s,@]+/g) ?? [];
  const place = async (/** @type {string} */ handle) => {
    try {
      return { manager: (await get(`v1/managers/${encodeURIComponent(handle)}`)).id };
    } catch (error) {
      throw error instanceof Refusal ? new Error(`No account has the handle @${handle}.`) : error;
    }
  };
  return Promise.all(handles.map(place));
}

/**
 * A mix leaves out the AI that plays at random.
 * @param {RuleSet} rules
 * @param {FormData} answer
 */
function aiEntrants(rules, answer) {
  const chosen = answer.get("ai");
  const ais = rules.ai_managers.filter(({ id }) => (chosen ? id === chosen : id !== "random"));
  return Array.from({ length: Number(answer.get("ais")) }, (_, index) => ({
    ai: ais[index % ais.length].id,
  }));
}
