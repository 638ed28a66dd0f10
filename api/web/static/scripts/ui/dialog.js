import { h, render } from "./dom.js";
import { submitted } from "./fields.js";
import { explain } from "./notices.js";

/**
 * Asks a question in a modal dialog.
 * @param {string} title
 * @param {string} yes the label of the button that agrees
 * @param {...Child} content
 * @returns {Promise<FormData | null>} what was filled in, or null if it was cancelled
 */
export function ask(title, yes, ...content) {
  return modal(title, (answer) => {
    const cancel = h("button", { type: "button", onclick: () => answer(null) }, "Cancel");
    const buttons = h("div.row", cancel, h("button.primary", yes));
    return h("form.stack", { onsubmit: submitted(answer) }, h("h2", title), content, buttons);
  });
}

/**
 * Asks for something and does it. If that is refused, the dialog stays, with the reason and all that was filled in.
 * @param {string} title
 * @param {string} yes the label of the button that does it
 * @param {(answer: FormData) => Promise<unknown>} deed
 * @param {...Child} content
 */
export function perform(title, yes, deed, ...content) {
  return modal(title, (close, dialog) => {
    let underWay = false;
    const onsubmit = submitted(async (answer) => {
      if (underWay) return;
      underWay = true;
      try {
        await deed(answer);
        close(true);
      } catch (error) {
        render(dialog, form(explain(error)));
        dialog.querySelector(".refused")?.scrollIntoView({ block: "nearest" });
      }
      underWay = false;
    });
    const form = (cause = "") =>
      h(
        "form.stack",
        { onsubmit },
        h("h2", title),
        content,
        cause && h("p.refused", { role: "alert" }, cause),
        h(
          "div.row",
          h("button", { type: "button", onclick: () => close(null) }, "Cancel"),
          h("button.primary", yes),
        ),
      );
    return form();
  });
}

/**
 * Shows something in a modal dialog. It may hold forms of its own.
 * @param {string} title
 * @param {string} understood the label of its button
 * @param {...Child} content
 * @returns {Promise<true | null>} null if it was closed in some other way
 */
export function tell(title, understood, ...content) {
  return modal(title, (answer) => {
    const button = h("button.primary", { onclick: () => answer(true) }, understood);
    return h("div.stack", h("h2", title), content, h("div.row", button));
  });
}

/**
 * A dialog belongs to the screen that opened it, and closes when that is left.
 * @template T
 * @param {string} title
 * @param {(answer: (value: T | null) => void, dialog: HTMLElement) => Child} content
 * @returns {Promise<T | null>}
 */
function modal(title, content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = title;
  const close = () => dialog.close();
  addEventListener("hashchange", close);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      removeEventListener("hashchange", close);
      resolve(null);
      dialog.remove();
    };
    render(
      dialog,
      content((value) => {
        resolve(value);
        close();
      }, dialog),
    );
    dialog.showModal();
  });
}
