// Opening an account, and signing in to one.

import { parseAddress, revisit } from "../addresses.js";
import { accountRefusal, playerName, signedIn } from "../api/account.js";
import { Refusal, get, post, remove } from "../api/client.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, requiredName, select, submitted } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { keep, recall } from "../wallet.js";
import { dayAndTime } from "../words.js";
import { TOKENS, makeRecoveryKey } from "./recovery.js";
import { forgetAccount } from "./sign-out.js";

/** A browser's description names its relatives too, so the first that is found counts. */
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

/** @param {string | null} onward where to go after signing in */
export function entrance(onward) {
  const forget = () => attempt(() => forgetAccount().then(revisit));
  return [
    accountRefusal() &&
      h(
        "section.panel.row.spread.notable",
        lapse(),
        h("button", { onclick: forget }, "Forget the account here"),
      ),
    h("div.entrance", openingForm(onward), signInForm(onward ?? "#/")),
  ];
}

/** Says why the account that is kept here cannot be used. */
export function lapse() {
  const refusal = accountRefusal();
  const revoked = `This device is signed out: its token for ${recall("account")?.name}’s account was revoked or replaced.`;
  return h("p", refusal?.code === "banned" ? refusal.message : `${revoked} Sign in with your recovery key.`);
}

/** The visitor's account. A guest is given one in his name, and is asked later to save a recovery key. */
export async function ownAccount() {
  if (accountRefusal()) throw new Error("This device is signed out. Sign in under Account first.");
  return signedIn() ?? (await register(playerName(), null));
}

/** @param {string | null} onward */
function openingForm(onward) {
  const handle = { name: "handle", pattern: "[A-Za-z0-9\\-]{3,24}", maxlength: 24, autocapitalize: "none" };
  return h(
    "form.panel.stack",
    { onsubmit: submitted((answer) => attempt(() => open(answer, onward))), "aria-label": "Open an account" },
    h("h2", "Open an account"),
    h("p.note", "Your matches are rated, others can challenge you, and you can play from any device."),
    field("Your name", requiredName("name", recall("name") ?? "")),
    h(
      "div",
      field("Handle", h("input", { ...handle, placeholder: "Made from your name" })),
      h("small", "Yours alone, and for good: 3 to 24 letters, digits and hyphens."),
    ),
    h("button.primary", "Open it"),
  );
}

/** @param {string} onward */
function signInForm(onward) {
  const key = { name: "key", type: "password", required: true, pattern: " *[!-~]+ *" };
  return h(
    "form.panel.stack",
    { onsubmit: submitted((answer) => attempt(() => signIn(answer, onward))), "aria-label": "Sign in" },
    h("h2", "Sign in"),
    h(
      "p.note",
      "The recovery key is not kept here. This device gets a token of its own, which you can revoke.",
    ),
    field("Recovery key", h("input", { ...key, autocomplete: "current-password" })),
    field("Name of this device", requiredName("label", deviceName())),
    h("button.primary", "Sign in"),
  );
}

/**
 * @param {FormData} answer
 * @param {string | null} onward
 */
async function open(answer, onward) {
  const handle = String(answer.get("handle")).toLowerCase() || null;
  await makeRecoveryKey(await register(String(answer.get("name")).trim(), handle));
  if (onward && parseAddress(location.hash).section === "account") location.href = onward;
}

/**
 * @param {string} name
 * @param {string | null} handle
 */
async function register(name, handle) {
  /** @type {Account} */
  const account = await post("v1/managers", { name, handle });
  await moveIn(account);
  return account;
}

/**
 * @param {FormData} answer
 * @param {string} onward
 */
async function signIn(answer, onward) {
  const key = { token: String(answer.get("key")).trim() };
  const manager = await get("v1/managers/me", key);
  const token = await deviceToken(String(answer.get("label")), key);
  if (!token) return;
  await moveIn({ ...manager, token, recoverable: true });
  location.href = onward;
}

/**
 * An account that is full of tokens gives one up for it, of its owner's choice.
 * @param {string} label
 * @param {{token: string}} recoveryKey
 * @returns {Promise<string | null>} null if he would rather not
 */
async function deviceToken(label, recoveryKey) {
  try {
    return (await post(TOKENS, { label, scope: "play" }, recoveryKey)).token;
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "too_many_tokens")) throw error;
  }
  /** @type {Page<TokenInfo>} */
  const { items } = await get(TOKENS, recoveryKey);
  /** @type {[string, string][]} */
  const others = items
    .filter(({ current }) => !current)
    .map(({ id, label: name, created }) => [id, created ? `${name}, made ${dayAndTime(created)}` : name]);
  const answer = await ask(
    "Make room for this device",
    "Revoke it and sign in",
    h("p", "Your account has as many tokens as it may. Whatever uses the one that you revoke is shut out."),
    field("Token to revoke", select([["", "Choose one"], ...others], { name: "id", required: true })),
  );
  if (!answer) return null;
  await remove(`${TOKENS}/${answer.get("id")}`, recoveryKey);
  return deviceToken(label, recoveryKey);
}

/** @param {Account} account */
async function moveIn(account) {
  await forgetAccount();
  keep("account", account);
}

function deviceName() {
  const mentioned = (/** @type {string} */ word) => navigator.userAgent.includes(word);
  const browser = Object.entries(BROWSERS).find(([word]) => mentioned(word))?.[1] ?? "A browser";
  const system = SYSTEMS.find(mentioned);
  return system ? `${browser} on ${system}` : browser;
}
