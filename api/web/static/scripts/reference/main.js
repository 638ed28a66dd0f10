// The reference at /docs: every route of the OpenAPI document, with its shapes and a form to try it.

import { h, render } from "../ui/dom.js";
import { spelledOut } from "../words.js";
import { contract, nameIn, routesOf } from "./contract.js";
import { fold, listing, pretty, prose } from "./parts.js";
import { entry } from "./shapes.js";
import { credentialFields, trial } from "./trial.js";

/** @type {Record<string, string>} */
const CREDENTIALS = { token: "a token", hostKey: "the host key", ticket: "a ticket" };

/**
 * @param {string} title
 * @param {Child} content
 */
function section(title, content) {
  return h("section.panel", { "aria-label": title }, h("h2", title), content);
}

/**
 * A route's address is `#` and its operation's id. A webhook's message has none, and cannot be tried.
 * @param {Route} route
 */
function routeRow(route) {
  const { method, path, summary, operationId: id } = route;
  const line = [h("span.chip", method), " ", h("code", path), " ", h("span.note", summary)];
  const content = () => [
    about(route),
    id && [trial(route), h("p", h("a", { href: `#${id}` }, "Link to this route"))],
  ];
  return fold(line, content, { id, class: "route" });
}

/** @param {Route} route */
function about({ description, security, parameters, requestBody, responses }) {
  const ways = security?.map(
    (way) =>
      Object.keys(way)
        .map((name) => CREDENTIALS[name])
        .join(" with ") || "no credential",
  );
  const parameter = (/** @type {Parameter} */ each) =>
    entry(
      [h("code", each.name), ` in the ${each.in}${each.required ? ", required" : ""}`],
      each.schema,
      each.description,
    );
  const answers = Object.entries(responses).map(([status, answer]) =>
    fold(status, () => payload(answer.$ref ? contract.components.responses[nameIn(answer.$ref)] : answer), {
      open: status < "300",
    }),
  );
  return [
    prose(description),
    ways && ways.length > 0 && h("p.note", `It takes ${ways.join(", or ")}.`),
    parameters && [h("h3.eyebrow", "Parameters"), parameters.map(parameter)],
    requestBody && [h("h3.eyebrow", "Body"), payload(requestBody)],
    h("h3.eyebrow", "Answers"),
    h("div.answers", answers),
  ];
}

/** @param {Payload} payload */
function payload({ description, content = {} }) {
  const forms = Object.entries(content).map(([mediaType, { schema, examples = {} }]) => {
    const shown = () =>
      Object.entries(examples).map(([name, { summary, value }]) => [
        h("p", summary ?? name),
        listing(pretty(value)),
      ]);
    return [entry(mediaType, schema ?? {}), Object.keys(examples).length > 0 && fold("Examples", shown)];
  });
  return [prose(description), forms];
}

function openLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  linked?.setAttribute("open", "");
  linked?.scrollIntoView();
}

const { info, tags, paths, webhooks, components } = contract;
const routes = routesOf(paths);
const shapes = () =>
  Object.keys(components.schemas)
    .sort()
    .map((name) => entry(null, { $ref: name }));
render(
  /** @type {HTMLElement} */ (document.querySelector("main")),
  h("section.panel.stack", h("h1", `${info.title} API ${info.version}`), prose(info.description)),
  section("Credentials for trying requests", h("div.pairs", credentialFields())),
  tags.map(({ name }) =>
    section(spelledOut(name), routes.filter((route) => route.tags?.includes(name)).map(routeRow)),
  ),
  section("What a webhook is sent", routesOf(webhooks).map(routeRow)),
  section("Shapes", fold("Every shape, by name", shapes)),
);
addEventListener("hashchange", openLinked);
openLinked();
