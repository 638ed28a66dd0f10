// Requests to the public API, repeated until the server has answered them.

import { announce, dismiss } from "../ui/notices.js";
import { recall } from "../wallet.js";
import { askForHostKey } from "./host-key.js";

/** @typedef {{token?: string, side?: Side, signal?: AbortSignal, asHost?: boolean}} Options `side` is for one who has both */

/** Short enough that a proxy does not give up on it. */
export const LONG_POLL_SECONDS = 25;

const LARGEST_PAGE = 1000;
const RECONNECT_MILLISECONDS = 1000;
const BUSY = [429, 503];
const BEHIND_A_PROXY_BUT_GONE = [502, 504];

/**
 * The API's own words for these tell a programmer what to send. These tell a player what to do.
 * @type {Record<string, string>}
 */
const ADVICE = {
  bad_invite: "This invitation has been cut short or replaced. Ask for the whole link again.",
  bad_token:
    "That token is not accepted. It is incomplete, or has been revoked or replaced. Sign in with another.",
  last_token:
    "That is the account’s only token, so there would be no way back in. Make a recovery key first.",
  invalid_body:
    "Something in that form is out of range, or has characters that cannot be used. Check it, and try again.",
  kick_off_passed: "That kick-off time has passed. Choose one in the future.",
  manager_not_found: "No account has that handle. Look for it under Managers.",
  no_such_route: "There is nothing at that address. Check the link.",
  read_only: "That token can only read. Use the recovery key, or another that can play.",
  seat_taken: "Somebody else took the seat first. Stay and watch, or find another in the lobby.",
  too_few_entrants: "It takes at least two entrants. Add places or AIs, or wait for somebody to enter.",
  too_many_entrants:
    "A league takes 32 entrants at most, and a cup or groups 128. That counts every place and every AI.",
  unknown_manager: "No account has that handle. Look for it under Managers.",
};

/** The server's reason for saying no. */
export class Refusal extends Error {
  /** @param {{status: number, code: string, detail: string}} problem */
  constructor({ status, code, detail }) {
    super(ADVICE[code] ?? detail);
    this.status = status;
    this.code = code;
    /** Whether the token that was sent is of no more use. */
    this.shutsOut = code === "bad_token" || code === "banned";
  }
}

/**
 * @param {string} path
 * @param {Options} [options]
 */
export async function get(path, options) {
  return JSON.parse(await getText(path, options));
}

/**
 * @param {string} path
 * @param {Options} [options]
 */
export function getText(path, { token, side, signal, asHost } = {}) {
  const headers = authorization(token);
  if (asHost) addHostKey(headers);
  return request(withQuery(path, { side }), { headers, signal });
}

/**
 * The start of a list, however many pages it takes.
 * @param {string} path
 * @param {number} most
 * @param {Options} [options]
 * @param {(item: any) => unknown} [wanted] for a filter that the server does not have
 * @returns {Promise<Page<any>>}
 */
export async function getPages(path, most, options, wanted = () => true) {
  const items = [];
  let next = null;
  let passedOver = 0;
  do {
    const limit = Math.min(most - items.length + passedOver, LARGEST_PAGE);
    /** @type {Page<unknown>} */
    const page = await get(withQuery(path, { limit, cursor: next }), options);
    const kept = page.items.filter(wanted);
    items.push(...kept);
    passedOver += page.items.length - kept.length;
    next = page.next;
  } while (next !== null && items.length < most);
  return { items: items.slice(0, most), next: items.length > most ? most : next };
}

/**
 * @param {string} path
 * @param {Options} options
 */
export function remove(path, { token }) {
  return request(path, { method: "DELETE", headers: authorization(token) });
}

/**
 * @param {string} path which may have a query already
 * @param {Record<string, string | number | null | undefined>} fields those with no value are left out
 */
export function withQuery(path, fields) {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}` : path;
}

/**
 * Every try carries the same Idempotency-Key, so a request whose reply was lost is not carried out twice.
 * @param {string} path
 * @param {object | Blob} body a file is sent as JSON Lines
 * @param {Options} [options]
 */
export async function post(path, body, { token, side, signal } = {}) {
  const lines = body instanceof Blob;
  const headers = authorization(token);
  headers.set("Content-Type", lines ? "application/x-ndjson" : "application/json");
  headers.set("Idempotency-Key", randomText());
  const init = { method: "POST", headers, body: lines ? body : JSON.stringify(body), signal };
  for (;;) {
    addHostKey(headers);
    try {
      return JSON.parse(await request(withQuery(path, { side }), init));
    } catch (error) {
      const locked = error instanceof Refusal && error.code === "host_key_needed";
      if (!locked) throw error;
      if (!(await askForHostKey())) throw new Error("This server needs its host key for that.");
    }
  }
}

/** `crypto.randomUUID` is missing on plain http, which is how friends on one network will play. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {Headers} headers */
function addHostKey(headers) {
  const hostKey = recall("hostKey");
  if (hostKey) headers.set("X-Host-Key", hostKey);
}

/** @param {string} [token] */
function authorization(token) {
  return new Headers(token ? { Authorization: `Bearer ${token}` } : {});
}

/**
 * @param {string} path
 * @param {RequestInit} init
 */
async function request(path, init) {
  for (;;) {
    const reply = await exchange(path, init);
    init.signal?.throwIfAborted();
    if (!reply || BEHIND_A_PROXY_BUT_GONE.includes(reply.response.status)) await reconnect();
    else if (isBusy(reply.response, reply.text)) await holdOn(reply.response);
    else if (reply.response.ok) return reply.text;
    else throw refusal(reply.response, reply.text);
  }
}

/**
 * Null if the connection failed, even halfway through the body.
 * @param {string} path
 * @param {RequestInit} init
 */
async function exchange(path, init) {
  try {
    const response = await fetch(path, init);
    return { response, text: await response.text() };
  } catch {
    return null;
  }
}

/** It asks after the server's health, because the request that failed may be one that waits for news. */
async function reconnect() {
  announce("connection", "The connection is lost. Trying again: your match is safe.");
  do await sleep(RECONNECT_MILLISECONDS);
  while (!(await exchange("health/live", {}))?.response.ok);
  dismiss("connection");
}

/**
 * A file that took too long to verify would take as long again.
 * @param {Response} response
 * @param {string} text
 */
function isBusy(response, text) {
  return BUSY.includes(response.status) && !text.includes('"verification_interrupted"');
}

/** @param {Response} response */
async function holdOn(response) {
  announce("busy", "The server is busy. Trying again in a moment.");
  await sleep(1000 * (Number(response.headers.get("Retry-After")) || 1));
  dismiss("busy");
}

/**
 * @param {Response} response
 * @param {string} text
 */
function refusal({ headers, status }, text) {
  const ours = headers.get("Content-Type")?.startsWith("application/problem+json");
  return ours ? new Refusal(JSON.parse(text)) : new Error(`The server answered with status ${status}.`);
}
