// Sending a request from the reference, and showing its answer as it arrives.

import { h, render } from "../ui/dom.js";
import { changed, field, select } from "../ui/fields.js";
import { explain } from "../ui/notices.js";
import { contract } from "./contract.js";
import { listing, pretty, prose } from "./parts.js";

const MOST_CHARACTERS = 500_000;

/** They last only as long as the page. */
const credentials = { token: "", hostKey: "" };

export function credentialFields() {
  const labels = /** @type {const} */ ([
    ["token", "Token"],
    ["hostKey", "Host key"],
  ]);
  return labels.map(([scheme, label]) => {
    const oninput = changed((value) => (credentials[scheme] = value.trim()));
    const input = h("input", { type: "password", autocomplete: "off", oninput });
    return h(
      "div",
      field(label, input),
      h("div.note", prose(contract.components.securitySchemes[scheme].description)),
    );
  });
}

/** @param {Route} route */
export function trial(route) {
  let request = new AbortController();

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const output = /** @type {Element} */ (form.lastElementChild);
    request.abort();
    const { signal } = (request = new AbortController());
    const [url, init] = requestFor(route, new FormData(form));
    const show = (/** @type {string} */ status, text = "") =>
      render(
        output,
        h("p", h("code", `${route.method} ${url}`)),
        h("strong", { role: "status" }, status),
        text && listing(text),
      );
    show("Waiting…");
    output.scrollIntoView({ block: "nearest" });
    try {
      const response = await fetch(url, { ...init, signal });
      await read(response, (text) => show(`${response.status} ${response.statusText}`, text));
    } catch (error) {
      if (!signal.aborted) show(`The request failed: ${explain(error)}`);
    }
  }

  const fields = route.parameters?.map(({ name, required }) =>
    field(name, h("input", { name, required, autocapitalize: "none" })),
  );
  const stop = h("button", { type: "button", onclick: () => request.abort() }, "Stop");
  return h(
    "form.stack",
    { onsubmit },
    h("h3.eyebrow", "Try it"),
    fields && h("div.pairs", fields),
    route.requestBody && bodyField(route.requestBody),
    h("div.row", h("button.primary", "Send"), stop),
    h("div.stack.answer"),
  );
}

/** @param {Payload} body */
function bodyField({ content }) {
  const json = content?.["application/json"];
  if (!json) return field("Body", h("input", { name: "body", type: "file", required: true }));
  const examples = Object.entries(json.examples ?? {});
  const onchange = (/** @type {Event} */ event) => {
    const { form, value } = /** @type {HTMLSelectElement} */ (event.target);
    /** @type {HTMLTextAreaElement} */ (form?.querySelector("textarea")).value = value;
  };
  /** @type {[string, string][]} */
  const choices = examples.map(([name, { summary, value }]) => [pretty(value), summary ?? name]);
  return [
    choices.length > 1 && field("Example", select(choices, { onchange })),
    field(
      "Body",
      h("textarea", { name: "body", rows: 10, spellcheck: "false", defaultValue: choices[0]?.[0] ?? "{}" }),
    ),
  ];
}

/**
 * @param {Route} route
 * @param {FormData} answer
 * @returns {[string, RequestInit]}
 */
function requestFor({ method, path, parameters = [] }, answer) {
  const given = (/** @type {Parameter["in"]} */ place) =>
    parameters
      .filter((each) => each.in === place && answer.get(each.name))
      .map(({ name }) => [name, String(answer.get(name))]);
  const body = answer.get("body");
  const headers = {
    ...Object.fromEntries(given("header")),
    ...(body && { "Content-Type": body instanceof File ? "application/octet-stream" : "application/json" }),
    ...(credentials.token && { Authorization: `Bearer ${credentials.token}` }),
    ...(credentials.hostKey && { "X-Host-Key": credentials.hostKey }),
  };
  const filled = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(String(answer.get(name)).trim()));
  const query = String(new URLSearchParams(given("query")));
  return [query ? `${filled}?${query}` : filled, { method, headers, body }];
}

/**
 * A stream may never end, so each part is shown as it comes.
 * @param {Response} response
 * @param {(text: string) => void} show
 */
async function read(response, show) {
  show("");
  if (!response.body) return;
  if (/[/+]json/.test(response.headers.get("Content-Type") ?? "")) return show(pretty(await response.json()));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > MOST_CHARACTERS) {
      show(`${text.slice(0, MOST_CHARACTERS)}\n… The rest is not shown.`);
      return reader.cancel();
    }
    show(text);
  }
}
