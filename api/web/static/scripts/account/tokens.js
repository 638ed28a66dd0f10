// The account's tokens: one for each device, each bot, and recovery.

import { revisit } from "../addresses.js";
import { get, post, remove } from "../api/client.js";
import { ask, tell } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, requiredName, select, submitted } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { showKey } from "../ui/share.js";
import { keep } from "../wallet.js";
import { dayAndTime } from "../words.js";
import { RECOVERY_LABEL, makeRecoveryKey } from "./recovery.js";

const PATH = "v1/managers/me/tokens";
const SCOPES = { play: "Can play", read: "Can only read" };

export class Tokens {
  /** @type {TokenInfo[]} */
  #tokens = [];
  #account;
  #access;
  #redraw;

  /**
   * @param {Account} account
   * @param {AbortSignal} signal
   * @param {() => void} redraw
   */
  constructor(account, signal, redraw) {
    this.#account = account;
    this.#access = { token: account.token, signal };
    this.#redraw = redraw;
  }

  async refresh() {
    this.#tokens = (await get(PATH, this.#access)).items;
    this.#redraw();
  }

  draw() {
    const recover = () => attempt(() => makeRecoveryKey(this.#account));
    return [
      h(
        "section.panel.stack",
        { "aria-label": "Tokens" },
        h("h2", "Tokens"),
        h(
          "ul.entries",
          this.#tokens.map((token) => this.#row(token)),
        ),
        h("button", { onclick: recover }, "Make a new recovery key"),
      ),
      h(
        "form.panel.stack",
        { key: this.#tokens.length, onsubmit: submitted((answer) => attempt(() => this.#make(answer))) },
        h("h2", "A token for a bot or the terminal"),
        h(
          "div.pairs",
          field("What it is for", requiredName("label", "")),
          field("What it may do", select(Object.entries(SCOPES), { name: "scope" })),
        ),
        h("button", "Make the token"),
      ),
    ];
  }

  /** @param {TokenInfo} token */
  #row(token) {
    const { id, label, scope, created, current } = token;
    const onclick = () => attempt(() => this.#revoke(token));
    return h(
      "li",
      { key: id },
      h("div", h("bdi", label), h("small", SCOPES[scope], created && ` · Made ${dayAndTime(created)}`)),
      current
        ? h("span.chip", "This device")
        : h("button", { onclick, "aria-label": `Revoke ${label}` }, "Revoke"),
    );
  }

  /** @param {FormData} answer */
  async #make(answer) {
    const { token } = await post(PATH, Object.fromEntries(answer), this.#access);
    const use = ["Send it as a bearer token, or set ", h("code", "TOUCHLINE_TOKEN"), " to it."];
    await tell(
      "Copy the new token",
      "Done",
      h("p", "It is shown only now. ", use),
      showKey("The new token", token),
    );
    await this.refresh();
  }

  /** @param {TokenInfo} token */
  async #revoke({ id, label }) {
    const warning = h("p", "Whatever uses “", h("bdi", label), "” is shut out at once.");
    if (!(await ask("Revoke this token?", "Revoke it", warning))) return;
    await remove(`${PATH}/${id}`, this.#access);
    if (label !== RECOVERY_LABEL) return this.refresh();
    keep("account", { ...this.#account, recoverable: false });
    revisit();
  }
}
