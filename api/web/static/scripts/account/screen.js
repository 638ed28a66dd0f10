// The account's own page: its name, its tokens, and the way in and out.

import { profileLink, revisit } from "../addresses.js";
import { signedIn } from "../api/account.js";
import { post } from "../api/client.js";
import { lockNotice } from "../lobby/lock.js";
import { h, render } from "../ui/dom.js";
import { field, requiredName, submitted } from "../ui/fields.js";
import { nameplate } from "../ui/nameplate.js";
import { attempt } from "../ui/notices.js";
import { setTitle } from "../ui/title.js";
import { entrance } from "./entrance.js";
import { recoveryOffer } from "./recovery.js";
import { signOut } from "./sign-out.js";
import { Tokens } from "./tokens.js";

/**
 * @param {Stage} stage
 * @param {string | null} onward where to go after signing in
 */
export async function accountScreen({ root, signal }, onward) {
  setTitle("Account");
  const account = signedIn();
  if (!account) return render(root, h("h1.unseen", "Account"), lockNotice(), entrance(onward));

  const draw = () =>
    signal.aborted ||
    render(root, recoveryOffer(account), h("div.lobby", identity(account), h("div.stack", tokens.draw())));
  const tokens = new Tokens(account, signal, draw);
  await tokens.refresh();
}

/** @param {Account} account */
function identity(account) {
  const rename = submitted((answer) =>
    attempt(async () => {
      await post(
        "v1/managers/me/name",
        { name: String(answer.get("name")).trim() },
        { token: account.token },
      );
      revisit();
    }),
  );
  return h(
    "div.stack",
    h(
      "section.panel.stack.identity",
      h("h1", nameplate(account)),
      h(
        "form.row",
        { onsubmit: rename },
        field("Your name", requiredName("name", account.name)),
        h("button", "Change name"),
      ),
      h(
        "p.note",
        "Your handle stays, and matches that have begun keep the name that they were played under.",
      ),
      h(
        "div.pairs",
        h("a.button", { href: profileLink(account.handle) }, "Your profile"),
        h("button", { onclick: () => attempt(() => signOut(account)) }, "Sign out"),
      ),
    ),
  );
}
