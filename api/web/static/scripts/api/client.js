// Requests to the public API, repeated until the server has answered them.

import { announce, dismiss } from "../ui/notices.js";
import { recall } from "../wallet.js";
import { askForHostKey } from "./host-key.js";

/** @typedef {{token?: string, signal?: AbortSignal}} Options */

const RECONNECT_MILLISECONDS = 1000;
const BUSY = [429, 503];
const BEHIND_A_PROXY_BUT_GONE = [502, 504];

/** The server's reason for saying no. */
export class Refusal extends Error {
  /** @param {{status: number, code: string, detail: string}} problem */
  constructor({ status, code, detail }) {
    super(detail);
    this.status = status;
    this.code = code;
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
export function getText(path, { token, signal } = {}) {
  return request(path, { headers: authorization(token), signal });
}

/**
 * Every try carries the same Idempotency-Key, so a request whose reply was lost is not carried out twice.
 * @param {string} path
 * @param {object | string} body text is sent as JSON Lines
 * @param {Options} [options]
 */
export async function post(path, body, { token, signal } = {}) {
  const lines = typeof body === "string";
  const headers = authorization(token);
  headers.set("Content-Type", lines ? "application/x-ndjson" : "application/json");
  headers.set("Idempotency-Key", randomText());
  const init = { method: "POST", headers, body: lines ? body : JSON.stringify(body), signal };
  for (;;) {
    const hostKey = recall("hostKey");
    if (hostKey) headers.set("X-Host-Key", hostKey);
    try {
      return JSON.parse(await request(path, init));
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
    else if (BUSY.includes(reply.response.status)) await holdOn(reply.response);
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
