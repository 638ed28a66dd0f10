import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { forget, keep, recall } from "../wallet.js";

/** Whether the player gave a key to try. */
export async function askForHostKey() {
  const reason = recall("hostKey")
    ? "That key was not accepted. Check it with whoever runs this server."
    : "Whoever runs this server has locked it. Ask them for the key. Joining and watching need none.";
  forget("hostKey");
  const input = h("input", { name: "key", type: "password", required: true, pattern: "[ -~]+" });
  const answer = await ask(
    "This server needs its host key",
    "Unlock",
    h("p", reason),
    field("Host key", input),
  );
  if (answer) keep("hostKey", String(answer.get("key")));
  return answer !== null;
}
