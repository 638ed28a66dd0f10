// A JSON Schema as a tree, which opens a level at a time.

import { h } from "../ui/dom.js";
import { nameIn, resolved } from "./contract.js";
import { fold, prose } from "./parts.js";

const LIMITS = [
  "format",
  "minimum",
  "maximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "pattern",
  "default",
];

/**
 * @param {Child} label
 * @param {Shape} shape
 * @param {string} [description]
 * @returns {Child}
 */
export function entry(label, shape, description = shape.description) {
  const line = [label, " ", h("span.note", typeOf(shape))];
  const parts = partsOf(shape);
  const inside = () => (parts.length === 1 ? insideOf(parts[0]) : parts.map((part) => entry(null, part)));
  return h("div.entry", parts.length > 0 ? fold(line, inside) : h("p", line), prose(description));
}

/**
 * @param {Shape} shape
 * @returns {string}
 */
export function typeOf(shape) {
  const limits = LIMITS.filter((limit) => limit in shape).map((limit) => `${limit} ${shape[limit]}`);
  return kindOf(shape) + (limits.length > 0 ? ` (${limits.join(", ")})` : "");
}

/** @param {Shape} shape */
function kindOf(shape) {
  const { $ref, anyOf, oneOf, items, additionalProperties: values } = shape;
  const literals = "const" in shape ? [shape.const] : shape.enum;
  if ($ref) return nameIn($ref);
  if (literals) return literals.map((literal) => JSON.stringify(literal)).join(" or ");
  if (items) return `list of ${typeOf(items)}`;
  if (typeof values === "object") return `map of ${typeOf(values)}`;
  return (anyOf ?? oneOf)?.map(typeOf).join(" or ") ?? shape.type ?? "anything";
}

/**
 * The named shapes and objects in it, about which there is more to say than one line.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
function partsOf(shape) {
  if (shape.$ref || shape.properties) return [shape];
  const { anyOf = [], oneOf = [], items, contentSchema, additionalProperties: values } = shape;
  return [...anyOf, ...oneOf, items, contentSchema, values].flatMap((part) =>
    typeof part === "object" ? partsOf(part) : [],
  );
}

/** @param {Shape} part */
function insideOf(part) {
  const shape = resolved(part);
  const { description, properties, required = [] } = shape;
  const fields = Object.entries(properties ?? {}).map(([name, field]) =>
    entry([h("code", name), !required.includes(name) && h("span.note", " optional")], field),
  );
  const members = (shape.oneOf ?? shape.anyOf ?? [shape]).map((member) => entry(null, member, ""));
  return [prose(description), properties ? fields : members];
}
