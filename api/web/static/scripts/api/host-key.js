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
    ? "That key was not accepted. Check it with whoever runs this server."
    : "That would start something new, which takes the key. Ask whoever runs this server for it.";
  forget("hostKey");
  const answer = await ask("This server needs its host key", "Unlock", h("p", reason), hostKeyField());
  if (answer) keep("hostKey", String(answer.get("key")));
  return answer !== null;
}
