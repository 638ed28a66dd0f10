// The server's clock, by which every deadline goes, and whether it is locked against this browser.

import { get } from "./client.js";

/** A smaller difference may be only the time that the answer took. */
const NOTICEABLE_MILLISECONDS = 2000;

let ahead = 0;
let locked = false;

/** @param {AbortSignal} [signal] */
export async function checkServer(signal) {
  /** @type {Schemas["ServerInfo"]} */
  const server = await get("v1/server", { signal, asHost: true });
  const difference = Date.parse(server.time) - Date.now();
  ahead = Math.abs(difference) < NOTICEABLE_MILLISECONDS ? 0 : difference;
  locked = server.locked;
}

/** In milliseconds, as `Date.now`, but right even if the device's clock is not. */
export function serverNow() {
  return Date.now() + ahead;
}

export function isLocked() {
  return locked;
}
