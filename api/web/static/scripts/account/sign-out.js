import { revisit } from "../addresses.js";
import { Refusal, get, remove } from "../api/client.js";
import { viewByStub } from "../api/stubs.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { forget, recall, stubs } from "../wallet.js";
import { RECOVERY_LABEL } from "./recovery.js";

/** @param {Account} account */
export async function signOut({ token, recoverable }) {
  /** @type {Page<TokenInfo>} */
  const { items } = await get("v1/managers/me/tokens", { token });
  const warning =
    recoverable && items.some(({ label }) => label === RECOVERY_LABEL)
      ? "To come back you will need your recovery key."
      : "You have not saved a recovery key, so there may be no way back in.";
  if (!(await ask("Sign out?", "Sign out", h("p", `This device’s token is revoked. ${warning}`)))) return;
  await learnWhoseSeats(); // while the seats' tokens, which end with this one, still work
  try {
    await remove(`v1/managers/me/tokens/${items.find(({ current }) => current)?.id}`, { token });
  } catch (error) {
    // If the first reply was lost, the token is gone by the second try.
    if (!(error instanceof Refusal && error.shutsOut)) throw error;
  }
  await forgetAccount();
  revisit();
}

/** Its seats' tokens and its invitations go with it. Seats that were taken as a guest stay. */
export async function forgetAccount() {
  const account = recall("account");
  if (!account) return;
  await learnWhoseSeats();
  for (const { id, manager } of stubs()) if (manager === account.id) forget(`match.${id}`);
  forget("account");
}

function learnWhoseSeats() {
  return Promise.all(stubs().map(({ id, manager }) => manager === undefined && viewByStub(id)));
}
