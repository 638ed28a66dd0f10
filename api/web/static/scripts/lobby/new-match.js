// A match on any terms. Every game, AI, pack, team and option comes from the server's own list.

import { get } from "../api/client.js";
import { start } from "../api/seating.js";
import { h } from "../ui/dom.js";
import { changed, field, select, submitted, toggle } from "../ui/fields.js";
import { attempt, report } from "../ui/notices.js";
import { SIDES, spelledOut } from "../words.js";
import { chosenSeats, seatChoice } from "./seat-choice.js";

/** @type {[string, string][]} */
const CLOCKS = [
  ["", "No limit"],
  ["30", "30 seconds"],
  ["120", "2 minutes"],
  ["86400", "A day"],
];

export class NewMatchForm {
  /** @type {ChartPack["teams"]} */
  #teams = [];
  #rulesets;
  #rules;
  #pack;
  #redraw;

  /**
   * @param {RuleSet[]} rulesets
   * @param {() => void} redraw
   */
  constructor(rulesets, redraw) {
    this.#rulesets = rulesets;
    this.#rules = rulesets[0];
    this.#pack = this.#rules.packs[0];
    this.#redraw = redraw;
  }

  draw() {
    const rules = this.#rules;
    const onsubmit = submitted((answer) => attempt(async () => start("v1/matches", this.#terms(answer))));
    return h(
      "form.panel.stack",
      { onsubmit, "aria-label": "Set up a match" },
      h("h2", "Set up a match"),
      h(
        "fieldset.games",
        h("legend.unseen", "Game"),
        this.#rulesets.map((game) => this.#gameChoice(game)),
      ),
      h(
        "div.pairs",
        { key: rules.id },
        SIDES.map((side) => seatChoice(rules, side, "home")),
        this.#pack.teams.length > 0 && SIDES.map((side, index) => this.#teamChoice(side, index)),
      ),
      h("details", h("summary", "Options"), h("div.stack", { key: rules.id }, this.#options())),
      h("button.primary", "Start the match"),
    );
  }

  /** @param {RuleSet} game */
  #gameChoice(game) {
    const onchange = () => this.#choose(game, game.packs[0]).catch(report);
    const radio = h("input", { type: "radio", name: "game", checked: game === this.#rules, onchange });
    return h("label", radio, h("span", h("strong", game.name), h("small", game.description)));
  }

  /**
   * @param {Side} side
   * @param {number} index
   */
  #teamChoice(side, index) {
    const { teams } = this.#pack;
    const name = (/** @type {string} */ id) => this.#teams.find((team) => team.id === id)?.name ?? id;
    const choice = select(
      teams.map((id) => [id, name(id)]),
      { name: `${side}-team`, initial: teams[index] },
    );
    return field(`${spelledOut(side)} team`, choice);
  }

  #options() {
    const rules = this.#rules;
    const onchange = changed((name) => {
      this.#choose(rules, rules.packs.find((pack) => pack.name === name) ?? this.#pack).catch(report);
    });
    const packs = select(
      rules.packs.map(({ name }) => [name, spelledOut(name)]),
      { onchange },
    );
    return [
      rules.options.map(optionField),
      rules.packs.length > 1 && h("div", field("Pack", packs), h("small", this.#pack.description)),
      toggle("Unlisted", { name: "unlisted" }, "Only those with the link can watch."),
      h(
        "div.pairs",
        field("Time for each decision", select(CLOCKS, { name: "clock" })),
        field("Seed, for repeatable dice", h("input", { name: "seed", placeholder: "None" })),
      ),
    ];
  }

  /**
   * @param {RuleSet} rules
   * @param {RuleSet["packs"][number]} pack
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
    const seconds = Number(answer.get("clock"));
    return {
      ruleset: this.#rules.id,
      pack: this.#pack.name,
      seats: chosenSeats(answer),
      options: Object.fromEntries(this.#rules.options.map((option) => [option.id, chosen(option, answer)])),
      visibility: answer.has("unlisted") ? "unlisted" : "public",
      clock: seconds ? { seconds } : null,
      seed: answer.get("seed") || null,
    };
  }
}

/** @param {GameOption} option */
function optionField({ id, description, default: usual, minimum: min, maximum: max }) {
  const name = `option-${id}`;
  if (typeof usual === "boolean") return toggle(spelledOut(id), { name, defaultChecked: usual }, description);
  const type = typeof usual === "number" ? "number" : "text";
  const input = h("input", { name, type, min, max, required: true, defaultValue: usual });
  return h("div", field(spelledOut(id), input), h("small", description));
}

/**
 * @param {GameOption} option
 * @param {FormData} answer
 */
function chosen(option, answer) {
  const value = answer.get(`option-${option.id}`);
  if (typeof option.default === "boolean") return value !== null;
  return typeof option.default === "number" ? Number(value) : value;
}
