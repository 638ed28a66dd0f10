// The competitions that the account is invited to.

import { competitionLink } from "../addresses.js";
import { signedIn } from "../api/account.js";
import { getPages } from "../api/client.js";
import { kindOf } from "../competitions/words.js";
import { h } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";

export class Invitations {
  /** @type {CompetitionSummary[]} */
  #open = [];
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  async refresh() {
    const token = signedIn()?.token;
    if (!token) return;
    const access = { token, signal: this.#stage.signal };
    const { items } = await getPages("v1/competitions?manager=me&status=open", Infinity, access);
    this.#open = items.filter(({ your_status: own }) => own === "invited");
  }

  draw() {
    const rows = this.#open.map((competition) =>
      h(
        "li",
        { key: competition.id },
        h(
          "div",
          h("strong", h("bdi", competition.name)),
          h(
            "small",
            kindOf(competition, this.#stage.rulesets),
            " · Run by ",
            nameplate(competition.organiser),
          ),
        ),
        h("a.button.primary", { href: competitionLink(competition.id) }, "Answer"),
      ),
    );
    return (
      rows.length > 0 &&
      h(
        "section.panel.notable",
        { "aria-label": "Invitations" },
        h("h2", "Invitations"),
        h("ul.entries", rows),
      )
    );
  }
}
