import { lapse } from "../account/entrance.js";
import { recoveryOffer } from "../account/recovery.js";
import { accountRefusal, signedIn } from "../api/account.js";
import { h } from "../ui/dom.js";
import { nameplate } from "../ui/nameplate.js";

/** What must be seen before anything else: that the account is lost to this device, or could be. */
export function accountWarning() {
  const account = signedIn();
  if (account) return recoveryOffer(account);
  const signIn = h("a.button.primary", { href: "#/account" }, "Sign in");
  return accountRefusal() && h("section.panel.row.spread.notable", lapse(), signIn);
}

export function accountPanel() {
  const account = signedIn();
  const [text, label] = account
    ? [
        ["You play as ", nameplate(account), ", and your results count in the standings."],
        "Your name and tokens",
      ]
    : [
        "With an account, your results count in the standings. It takes only a name.",
        "Open an account, or sign in",
      ];
  return h(
    "section.panel.stack",
    h("h2", "Account"),
    h("p.note", text),
    h("a.button", { href: "#/account" }, label),
  );
}
