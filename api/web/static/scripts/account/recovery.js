// The recovery key: a token that no device keeps, with which any device can sign in.

import { revisit } from "../addresses.js";
import { get, post, remove } from "../api/client.js";
import { tell } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { showKey } from "../ui/share.js";
import { keep } from "../wallet.js";

export const RECOVERY_LABEL = "Recovery key";

export const TOKENS = "v1/managers/me/tokens";

/** @param {Account} account */
export function recoveryOffer(account) {
  return (
    !account.recoverable &&
    h(
      "section.panel.row.spread.notable",
      h(
        "p",
        "You have not saved a recovery key. Without one, your account lasts only as long as this browser’s data.",
      ),
      h("button.primary", { onclick: () => attempt(() => makeRecoveryKey(account)) }, "Make a recovery key"),
    )
  );
}

/**
 * Earlier ones are revoked only once its owner says that he has saved this one.
 * @param {Account} account
 */
export async function makeRecoveryKey(account) {
  const access = { token: account.token };
  /** @type {Page<TokenInfo>} */
  const { items } = await get(TOKENS, access);
  const earlier = items.filter(({ label, current }) => label === RECOVERY_LABEL && !current);
  const { token } = await post(TOKENS, { label: RECOVERY_LABEL, scope: "play" }, access);
  const saved = await tell(
    "Save your recovery key",
    "I have saved it",
    h("p", "It signs you in on any device, and is shown only now. Keep it as you would a password."),
    showKey("Your recovery key", token),
    earlier.length > 0 && h("p.note", "Once you have saved it, your earlier one stops working."),
  );
  if (saved) {
    keep("account", { ...account, recoverable: true });
    for (const { id } of earlier) await remove(`${TOKENS}/${id}`, access);
  }
  revisit();
}
