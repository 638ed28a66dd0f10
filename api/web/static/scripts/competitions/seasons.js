// The way to the seasons before and after, and starting the next.

import { competitionLink } from "../addresses.js";
import { sendCommand } from "../api/competitions.js";
import { serverNow } from "../api/server.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field, requiredName } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { chosenSchedule, nextWeek, scheduleFields } from "./founding/schedule.js";

const ABOUT =
  "Everybody who stayed is entered with the same club, and unserved bans and injuries carry over. " +
  "You can add entrants before you start it.";

/** @param {CompetitionFeed} feed */
export function seasonsStrip(feed) {
  const { status, previous_season: previous, next_season: next } = feed.competition;
  const mayStart = feed.organising && status === "finished" && !next;
  return (
    (previous || next || mayStart) &&
    h(
      "nav.row.seasons",
      { "aria-label": "Seasons" },
      previous && h("a.button", { href: competitionLink(previous) }, "The season before"),
      next && h("a.button.primary", { href: competitionLink(next) }, "The next season"),
      mayStart &&
        h("button.primary", { onclick: () => attempt(() => startNext(feed)) }, "Start the next season"),
    )
  );
}

/** @param {CompetitionFeed} feed */
async function startNext({ competition }) {
  const { id, name, schedule, kick_offs: times } = competition;
  const following = schedule ? Date.parse(times[times.length - 1]) + schedule.every_seconds * 1000 : 0;
  const answer = await ask(
    "The next season",
    "Create it",
    h("p", ABOUT),
    field("Its name", requiredName("name", name)),
    schedule && scheduleFields(following > serverNow() ? following : nextWeek(), schedule.every_seconds),
  );
  if (!answer) return;
  const terms = { name: String(answer.get("name")).trim(), schedule: chosenSchedule(answer) };
  const { next_season: next } = await sendCommand(id, { type: "next_season", ...terms });
  if (next) location.href = competitionLink(next);
}
