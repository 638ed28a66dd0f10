// Who somebody is. Anybody can type any name, so every name has a badge that only the page can draw.

import { profileLink } from "../addresses.js";
import { seatName } from "../words.js";
import { h } from "./dom.js";

/** @typedef {{name: string | null, ai?: string | null, handle?: string | null}} Somebody */

/**
 * @param {Somebody} somebody a seat, a standing or an account
 * @param {{linked?: boolean}} [how] a handle leads to its profile, unless it is inside another link
 */
export function badge({ name, ai, handle }, { linked = true } = {}) {
  if (ai) return h("span.badge.ai", "AI");
  if (!handle) return name !== null && h("span.badge.guest", "guest");
  const mark = h("span.badge.handle", `@${handle}`);
  return linked ? h("a.profile-link", { href: profileLink(handle) }, mark) : mark;
}

/** @param {Match} match */
export function provenance({ imported, parent }) {
  const marks = [imported && "Imported", parent && "Fork"];
  return marks.map((mark) => mark && [h("span.badge.provenance", mark), " "]);
}

/**
 * @param {Seat | (Somebody & {name: string})} somebody
 * @param {{linked?: boolean}} [how]
 */
export function nameplate(somebody, how) {
  return [h("bdi", "kind" in somebody ? seatName(somebody) : somebody.name), " ", badge(somebody, how)];
}

/**
 * A side with a club is known by that, and its manager comes second.
 * @param {string | null | undefined} club
 * @param {Child} manager
 */
export function withClub(club, manager) {
  return club ? [h("bdi.club", club), " ", h("span.manager", manager)] : manager;
}
