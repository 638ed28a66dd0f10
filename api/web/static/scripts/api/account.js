// The account that this browser is signed in to.

import { keep, recall } from "../wallet.js";
import { Refusal, get } from "./client.js";

/**
 * A refused token is set aside but never erased: it may be the only one, and the server may have the wrong store.
 * @type {{token: string, refusal: Refusal} | null}
 */
let setAside = null;

export function signedIn() {
  return accountRefusal() ? null : recall("account");
}

/** Why the account that is kept here cannot be used, if it cannot. */
export function accountRefusal() {
  return setAside && setAside.token === recall("account")?.token ? setAside.refusal : null;
}

export function playerName() {
  return signedIn()?.name ?? (recall("name")?.trim() || "Guest");
}

/**
 * Learns what other devices and the host have changed, and the handle of an account that is older than handles.
 * @param {AbortSignal} signal
 */
export async function checkAccount(signal) {
  const token = signedIn()?.token;
  if (!token) return;
  try {
    const { name, handle } = await get("v1/managers/me", { token, signal });
    const account = recall("account");
    if (account?.token === token) keep("account", { ...account, name, handle });
  } catch (error) {
    if (!(error instanceof Refusal && error.shutsOut)) throw error;
    setAside = { token, refusal: error };
  }
}

/** @param {{manager: string | null}} seat */
export function isOwnAccount({ manager }) {
  return manager !== null && manager === signedIn()?.id;
}
