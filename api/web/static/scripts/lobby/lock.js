// Tells of a host key before anything has been filled in.

import { revisit } from "../addresses.js";
import { hostKeyField } from "../api/host-key.js";
import { checkServer, isLocked } from "../api/server.js";
import { perform } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { forget, keep } from "../wallet.js";

const ABOUT =
  "Starting a match or a competition, or opening an account, takes its host key. Joining and watching do not.";

export function lockNotice() {
  const onclick = () => perform("This server needs its host key", "Unlock", unlock, hostKeyField());
  return (
    isLocked() &&
    h(
      "section.panel.row.spread.notable",
      { "aria-label": "Host key" },
      h("p", h("strong", "This server is locked. "), ABOUT),
      h("button", { onclick }, "Enter the host key"),
    )
  );
}

/** @param {FormData} answer */
async function unlock(answer) {
  keep("hostKey", String(answer.get("key")));
  await checkServer();
  if (!isLocked()) return revisit();
  forget("hostKey");
  throw new Error("That key was not accepted. Check it with the host.");
}
