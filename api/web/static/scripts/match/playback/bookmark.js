// Where this browser is in a match, so that a reload goes on from the same moment.

import { keep, recall } from "../../wallet.js";

const MOST_MATCHES = 50;

/**
 * @param {string} id a match's
 * @returns {Bookmark | undefined}
 */
export function bookmarkOf(id) {
  return bookmarks().find((bookmark) => bookmark.id === id);
}

/** The latest first. */
export function bookmarks() {
  return recall("bookmarks") ?? [];
}

/**
 * @param {string} id a match's
 * @param {number} at
 * @param {boolean} playing
 * @returns {Bookmark}
 */
export function newBookmark(id, at, playing) {
  const unread = { missed: [], hurried: null, dismissed: 0 };
  return {
    id,
    at,
    playing,
    furthest: 0,
    shown: 0,
    known: null,
    speed: null,
    seen: null,
    seated: false,
    held: false,
    pencilled: null,
    ...unread,
  };
}

/** @param {Bookmark} bookmark */
export function keepBookmark(bookmark) {
  const others = bookmarks().filter(({ id }) => id !== bookmark.id);
  keep("bookmarks", [bookmark, ...others].slice(0, MOST_MATCHES));
}
