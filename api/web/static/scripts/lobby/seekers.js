// The people who are waiting for any opponent, each with the terms that a pairing would have to share.

import { isOwnAccount } from "../api/account.js";
import { getPages } from "../api/client.js";
import { h } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";
import { recall } from "../wallet.js";
import { SIDES, pace } from "../words.js";

const MOST = 5;

export class Seekers {
  /** @type {Summary[]} */
  #matches = [];
  #stage;
  #meet;

  /**
   * @param {Stage} stage
   * @param {(id: string) => void} meet what to do when one of them is chosen
   */
  constructor(stage, meet) {
    this.#stage = stage;
    this.#meet = meet;
  }

  async refresh() {
    const { signal } = this.#stage;
    this.#matches = (await getPages("v1/matches?open=true", MOST, { signal }, seeker)).items;
  }

  /** @param {string} [title] */
  draw(title = "Waiting now") {
    const rows = this.#matches.map((match) => {
      const [person, game] = [seeker(match), this.#stage.rulesets.find(({ id }) => id === match.ruleset)];
      return h(
        "li",
        { key: match.id },
        h(
          "div",
          person && nameplate(person, { linked: false }),
          h("small", `${game?.name} · ${pace(match)}`),
        ),
        h("button", { type: "button", onclick: () => this.#meet(match.id) }, "Play them"),
      );
    });
    return (
      rows.length > 0 && h("section", { "aria-label": title }, h("h3.eyebrow", title), h("ul.entries", rows))
    );
  }
}

/**
 * The person who waits in a match, unless it is the viewer.
 * @param {Summary} match
 */
function seeker({ id, seats }) {
  const person = SIDES.map((side) => seats[side]).find(({ kind }) => kind === "person");
  return person && !isOwnAccount(person) && !recall(`match.${id}`)?.token ? person : null;
}
