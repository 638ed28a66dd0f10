// The way from a fixture's match back to its competition.

import { competitionLink, matchLink } from "../addresses.js";
import { isOwnAccount, signedIn } from "../api/account.js";
import { Refusal, get, sleep } from "../api/client.js";
import { h } from "../ui/dom.js";
import { dayAndTime } from "../words.js";

const CHECK_MILLISECONDS = 4000;

/**
 * Null also for a match that was imported from another server's competition.
 * @param {View} match
 * @param {AbortSignal} signal
 * @returns {Promise<Occasion | null>}
 */
export async function occasionOf(match, signal) {
  if (!match.competition) return null;
  const path = `v1/competitions/${match.competition}`;
  try {
    const read = async (/** @type {string} */ part) =>
      (await get(`${path}/${part}=${match.id}`, { token: signedIn()?.token, signal })).items;
    const handingIn = match.status === "waiting" && match.you && isOwnAccount(match.seats[match.you]);
    const [competition, [fixture], kept] = await Promise.all([
      get(path, { signal }),
      read("fixtures?match"),
      handingIn ? read("carry-over?match") : [],
    ]);
    return { competition, fixture: fixture ?? (await read("fixtures?set_aside"))[0], kept };
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * Its fixture can change with no event in the match, so it is asked after, until the match is over
 * and any match that replaces it has been made.
 * @param {{latest: View}} feed
 * @param {AbortSignal} signal
 * @param {(occasion: Occasion | null) => void} onchange
 */
export async function watchOccasion(feed, signal, onchange) {
  for (let version = 0, pending = true; !feed.latest.result || pending;) {
    await sleep(CHECK_MILLISECONDS);
    signal.throwIfAborted();
    if (document.hidden && !feed.latest.result) continue;
    const occasion = await occasionOf(feed.latest, signal);
    if (occasion?.competition.version !== version) onchange(occasion);
    version = occasion?.competition.version ?? 0;
    pending = occasion?.competition.status === "running" && occasion.fixture?.status === "scheduled";
  }
}

/**
 * @param {Table} table
 * @param {Occasion} occasion
 */
export function competitionStrip({ view, latest }, { competition: { id, name }, fixture }) {
  const href = competitionLink(id);
  const part =
    fixture && counts(latest, fixture) ? `Round ${fixture.round} of ` : "This match no longer counts in ";
  const replacement = fixture?.match !== latest.id && fixture?.match;
  const over = view.result && latest.you;
  const limit = !view.result && latest.ends_by && ` Stand-ins finish it at ${dayAndTime(latest.ends_by)}.`;
  return h(
    "section.row.spread",
    { "aria-label": "Competition", class: over && "panel call-to-act" },
    h(
      "p",
      part,
      h("a", { href }, h("bdi", name)),
      ".",
      limit,
      view.result && latest.ended_because && ` ${latest.ended_because}`,
    ),
    replacement && h("a.button", { href: matchLink(replacement) }, "Go to the new match"),
    over && h("a.button.primary", { href }, "Back to the competition"),
  );
}

/**
 * A default that came before the match's end is a withdrawal's.
 * @param {View} match
 * @param {Fixture} fixture
 */
function counts({ id, result, ended_because: why }, { match, status, settled_by: by }) {
  if (match !== id || (why && result?.reason !== "full_time")) return false;
  if (by === "default" || by === "double_default") return result !== null;
  return status === "playing" || by === "play";
}
