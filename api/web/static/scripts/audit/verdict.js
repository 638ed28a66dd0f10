// A verdict on an export, in words. Only a file that this server's own key has signed is called verified.

import { h } from "../ui/dom.js";

/** @param {Verification | CompetitionVerification} verification */
export function verdictOn(verification) {
  const { events, first_mismatch: mismatch, findings } = verification;
  if (mismatch || !findings) {
    const match =
      "in_match" in verification && verification.in_match ? ` in the match ${verification.in_match}` : "";
    const event = mismatch?.seq ? ` at event ${mismatch.seq}` : "";
    return h("p.verification.failed", h("strong", `It does not verify${match}${event}. `), mismatch?.detail);
  }
  const legal =
    "matches" in findings
      ? `The draw, ${findings.matches} match${findings.matches === 1 ? "" : "es"} and all that follows from them keep the rules`
      : `All ${events} events follow from the seed and the rules`;
  if (findings.origin !== "signed") {
    const why = findings.origin === "unsigned" ? "the file has no signature" : "this server did not sign it";
    const rival = "stored" in findings && findings.stored === "another";
    return h(
      "p.verification.unchecked",
      h("strong", "Origin unchecked. "),
      `${legal}, but ${why}. Anybody could have made it.`,
      rival && " This server has imported a different match under the same id, so one of the two is false.",
    );
  }
  return h(
    "p.verification",
    h("strong", "Verified. "),
    `${legal}, and this server signed it. That is this server’s word: to check for yourself, run `,
    h("code", "touchline verify"),
    " on the file.",
  );
}
