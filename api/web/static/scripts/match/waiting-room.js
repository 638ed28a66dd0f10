// Before the match: seats to take, and links to pass on.

import { matchLink } from "../addresses.js";
import { join } from "../api/seating.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameField, submitted } from "../ui/fields.js";
import { attempt } from "../ui/notices.js";
import { share } from "../ui/share.js";
import { recall } from "../wallet.js";

/**
 * @param {Table} table
 * @param {import("../addresses.js").MatchAddress} address
 */
export function waitingRoom({ latest, rules, send }, address) {
  const callOff = async () => (await ask("Call the match off?", "Call it off")) && send({ type: "resign" });
  return h(
    "section.panel.stack.waiting-room",
    h("h2", "Waiting for kick-off"),
    h("p.note", `${rules.description} It starts as soon as both seats are taken.`),
    latest.waiting_for.map((side) => vacancy(latest, side, address.side === side ? address.invite : null)),
    latest.you && h("button.quiet", { onclick: callOff }, "Call the match off"),
  );
}

/**
 * @param {View} view
 * @param {Side} side
 * @param {string | null} invite the code that the viewer came with
 */
function vacancy({ id, you, seats }, side, invite) {
  const open = seats[side].kind === "open";
  if (!you && (open || invite)) {
    const onsubmit = submitted(() => attempt(() => join(id, side, invite)));
    return h(
      "form.row",
      { onsubmit },
      !recall("account") && nameField(),
      h("button.primary", `Take the ${side} seat`),
    );
  }
  if (open) return share(`Anyone with this link can take the ${side} seat`, matchLink(id));
  const code = recall(`match.${id}`)?.invites[side];
  if (code) return share(`Invitation to the ${side} seat`, matchLink(id, { side, invite: code }));
  return h("p", `The ${side} seat is kept for somebody with an invitation.`);
}
