import { post } from "../api/client.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameField } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { forget, keep, playerName, recall } from "../wallet.js";

/** @param {() => void} redraw */
export function accountPanel(redraw) {
  const account = recall("account");
  const [text, label, deed] = account
    ? [`You play as ${account.name}, and your results count in the standings.`, "Forget this account", leave]
    : [
        "With an account, your results count in the standings. It takes only a name.",
        "Open an account",
        open,
      ];
  const onclick = () => attempt(() => deed().then(redraw));
  return h("section.panel.stack", h("h2", "Account"), h("p.note", text), h("button", { onclick }, label));
}

async function open() {
  const note = h("p", "It is kept in this browser, and its name cannot be changed later.");
  if (await ask("Open an account", "Open it", note, nameField())) {
    keep("account", await post("v1/managers", { name: playerName() }));
  }
}

async function leave() {
  const warning = h("p", "This browser holds its only key, so there is no way back in. Its results stay.");
  if (await ask("Forget this account?", "Forget it", warning)) forget("account");
}
