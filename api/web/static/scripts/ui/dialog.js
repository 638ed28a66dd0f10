import { h, render } from "./dom.js";
import { submitted } from "./fields.js";

/**
 * Asks a question in a modal dialog.
 * @param {string} title
 * @param {string} yes the label of the button that agrees
 * @param {...Child} content
 * @returns {Promise<FormData | null>} what was filled in, or null if it was cancelled
 */
export function ask(title, yes, ...content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = title;
  const buttons = h(
    "div.row",
    h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
    h("button.primary", yes),
  );
  return new Promise((resolve) => {
    const onsubmit = submitted((answer) => {
      resolve(answer);
      dialog.close();
    });
    dialog.onclose = () => {
      resolve(null);
      dialog.remove();
    };
    render(dialog, h("form.stack", { onsubmit }, h("h2", title), content, buttons));
    dialog.showModal();
  });
}
