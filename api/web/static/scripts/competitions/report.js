// A round's report, to copy into a forum or a chat.

import { tell } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { showText } from "../ui/share.js";

/**
 * For the round on show if that is complete, and otherwise for the one before the present.
 * @param {CompetitionFeed} feed
 */
export function reportButton(feed) {
  const complete = feed.fixtures.every(({ status }) => status === "settled");
  const round = complete && feed.round <= feed.competition.round ? feed.round : feed.competition.round - 1;
  const title = `Report of round ${round}`;
  const show = async () => void tell(title, "Close", showText("Markdown", await feed.report(round)));
  return round > 0 && h("div.row", h("button", { onclick: () => attempt(show) }, title));
}
