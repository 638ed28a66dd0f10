import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { forget, keep, recall } from "../wallet.js";

export function hostKeyField() {
  return field("Host key", h("input", { name: "key", type: "password", required: true, pattern: "[ -~]+" }));
}

/** Whether the player gave a key to try. */
export async function askForHostKey() {
  const reason = recall("hostKey")
    ? "That key was not accepted. Check it with the host."
    : "That would start something new, which takes the host key. Ask the host for it.";
  forget("hostKey");
  const answer = await ask("This server needs its host key", "Unlock", h("p", reason), hostKeyField());
  if (answer) keep("hostKey", String(answer.get("key")));
  return answer !== null;
}
