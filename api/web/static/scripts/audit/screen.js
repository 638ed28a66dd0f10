// Verifying a file that somebody has sent: a match's export, or a competition's.

import { post } from "../api/client.js";
import { h, render } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { explain } from "../ui/notices.js";
import { setTitle } from "../ui/title.js";
import { SIDES, dayAndTime, seatName, spelledOut, verdict } from "../words.js";
import { verdictOn } from "./verdict.js";

const MOST_MEGABYTES = 16;
/** Enough to see the header's `format`, even if a program has put the pack before it. */
const LOOK_AHEAD = 2 ** 21;
const ABOUT =
  "Choose a match or a competition that was downloaded from Touchline. This server replays every roll and " +
  `ruling in it, and checks its signature. It keeps nothing, and takes files of up to ${MOST_MEGABYTES} MB.`;

/** @param {Stage} stage */
export function verifyScreen({ root, signal }) {
  /** @type {File | undefined} */
  let chosen;

  /** @param {Event} event */
  async function onchange(event) {
    const file = /** @type {HTMLInputElement} */ (event.target).files?.[0];
    if (!file) return;
    chosen = file;
    draw(h("p.note", "Checking…"));
    const outcome = await examine(file, signal).catch((error) =>
      h("p.verification.failed", h("strong", "It could not be checked. "), explain(error)),
    );
    if (file !== chosen || signal.aborted) return;
    draw([h("h2", h("bdi", file.name)), outcome]);
  }

  /**
   * Otherwise, choosing a changed file of the same name would leave the old verdict up.
   * @param {Event} event
   */
  function forget(event) {
    /** @type {HTMLInputElement} */ (event.target).value = "";
    chosen = undefined;
    draw(null);
  }

  /** @param {Child} outcome */
  function draw(outcome) {
    const picker = field("File", h("input", { type: "file", onchange, onclick: forget }));
    const parts = [
      h("h1", "Verify a file"),
      h("p.note", ABOUT),
      picker,
      h("div.stack", { role: "status" }, outcome),
    ];
    render(root, h("section.panel.stack.narrow", parts));
  }

  setTitle("Verify a file");
  draw(null);
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 */
async function examine(file, signal) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`It is larger than ${MOST_MEGABYTES} MB. The command “touchline verify” takes any size.`);
  }
  // A file that cannot be read must fail here, and not look like a lost connection.
  const content = new Blob([await file.arrayBuffer()]);
  // Without its zeros, UTF-16 reads as the same letters.
  const start = (await content.slice(0, LOOK_AHEAD).text()).replaceAll("\0", "");
  const whole = /"format"\s*:\s*"touchline-competition"/.test(start);
  /** @type {Verification | CompetitionVerification} */
  const verification = await post(`v1/verifications${whole ? "/competition" : ""}`, content, { signal });
  const { findings } = verification;
  const facts = findings && ("matches" in findings ? ofCompetition(findings) : ofMatch(findings));
  const rows = Object.entries(facts ?? {}).map(
    ([title, fact]) => fact && h("div", h("dt.eyebrow", title), h("dd", h("bdi", fact))),
  );
  return [verdictOn(verification), facts && h("dl.stack", rows)];
}

/**
 * A legal file may still be of another match than its sender says.
 * @param {Schemas["Findings"]} findings
 */
function ofMatch({ ruleset, built_in_pack: pack, seats, score, result, ended, parent, seeded }) {
  const [home, away] = SIDES.map((side) => {
    const { seat } = seats[side];
    return `“${seatName(seat)}”, ${seat.ai ? "an AI" : seat.manager ? `account ${seat.manager}` : "a guest"}`;
  });
  return {
    Game: `${spelledOut(ruleset)}, with ${pack ? `the built-in pack “${pack}”` : "a pack that is not built in"}`,
    Home: home,
    Away: away,
    Result: `${score.home}–${score.away}. ${verdict(result, { home: "the home side", away: "the away side" })}.`,
    Ended: dayAndTime(ended),
    Fork: parent && `It plays on from the match ${parent}.`,
    Dice: seeded && "Its creator chose the seed.",
  };
}

/** @param {Schemas["CompetitionFindings"]} findings */
function ofCompetition({ terms, status, winner, entrants, corrections, seeded }) {
  return {
    Competition: terms.name,
    Game: `${spelledOut(terms.ruleset)}, ${terms.format}`,
    Entrants: entrants.map(({ name }) => `“${name}”`).join(", "),
    Status: spelledOut(status),
    Winner: winner?.name,
    "Corrections by the organiser": String(corrections),
    Dice: seeded && "The organiser chose the seed, so they could have known the draw and the dice.",
  };
}
