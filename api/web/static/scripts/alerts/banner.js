// Shows news of the viewer's matches on every screen, and in the tab's title.

import { matchLink, parseAddress } from "../addresses.js";
import { sleep } from "../api/client.js";
import { h, render } from "../ui/dom.js";
import { setHeadline } from "../ui/title.js";
import { gatherNews, markKnown } from "./news.js";

/** It holds no long poll open, because a browser has only six connections to a host for all its tabs. */
const PAUSE_MILLISECONDS = 4000;

/** @type {News[]} */
let gathered = [];
/** @type {Set<string>} */
const dismissed = new Set();

/** It goes on in a tab that is out of sight, which is where the title matters. */
export async function watchForNews() {
  addEventListener("hashchange", () => {
    gathered = gathered.filter(({ match }) => match !== parseAddress(location.hash).id);
    draw();
  });
  for (;;) {
    await sleep(PAUSE_MILLISECONDS);
    // A failure leaves the last news up until the next try.
    gathered = await gatherNews(parseAddress(location.hash).id).catch(() => gathered);
    draw();
  }
}

function draw() {
  const { section, id } = parseAddress(location.hash);
  const unread = gathered.filter((news) => news.match !== id && !dismissed.has(keyOf(news)));
  setHeadline(unread.length > 0 ? `(${unread.length}) ${unread[0].headline}` : "");
  // The lobby has a panel of challenges.
  const [first, ...others] = unread.filter(({ challenge }) => section || !challenge);
  render(
    /** @type {HTMLElement} */ (document.getElementById("news")),
    first ? banner(first, others.length) : [],
  );
}

/**
 * @param {News} news
 * @param {number} more
 */
function banner(news, more) {
  const onclick = () => {
    dismissed.add(keyOf(news));
    if (!news.challenge) markKnown(news.match, news.known);
    draw();
  };
  return h(
    "div.notice.news",
    { key: keyOf(news) },
    h("p", news.text, more > 0 && ` (${more} more)`),
    h("a.button.primary", { href: matchLink(news.match) }, news.call),
    h("button", { onclick }, "Dismiss"),
  );
}

/** @param {News} news */
function keyOf({ match, call }) {
  return `${match} ${call}`;
}
