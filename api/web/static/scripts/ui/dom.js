// Components describe elements with `h`, and `render` changes only what differs from the last description.
// So focus, typing and transitions survive a redraw. Strings only ever become text, never markup.

/** @typedef {Record<string, any>} Props attributes, `on…` handlers, `style` variables and a `key` */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

export class Sketch {
  /**
   * @param {string} tag
   * @param {Props} props
   * @param {Child[]} children
   */
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
  }
}

/** @type {WeakMap<Node, Sketch>} */
const drawn = new WeakMap();

/**
 * An element whose `key` changes is replaced, which restarts its animation and empties its fields.
 * @param {string} selector a tag and its classes, such as `p.note`
 * @param {Props | Child} [first]
 * @param {...Child} children
 */
export function h(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = first?.constructor === Object;
  const props = hasProps ? /** @type {Props} */ (first) : {};
  const className = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  const content = hasProps ? children : [/** @type {Child} */ (first), ...children];
  return new Sketch(tag, { ...props, class: className }, content);
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const wanted = flatten(children);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, child) ? old : create(parent, child);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * An absent child leaves empty text in its place, so that its siblings keep theirs.
 * @param {Child} child
 * @returns {(Sketch | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child instanceof Sketch) return [child];
  return [child || child === 0 ? String(child) : ""];
}

/**
 * @param {Node} node
 * @param {Sketch | string} child
 */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const before = drawn.get(node);
  return before?.tag === child.tag && before.props.key === child.props.key;
}

/**
 * @param {Element} parent
 * @param {Sketch | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  const drawing = child.tag === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Sketch} sketch
 */
function update(element, sketch) {
  const before = drawn.get(element)?.props ?? {};
  drawn.set(element, sketch);
  // A select can take its value only once it has its options, and a range only once it has its bounds.
  render(element, sketch.children);
  for (const name of Object.keys({ ...before, ...sketch.props })) {
    const plain = name !== "key" && !LIVE_PROPERTIES.includes(name);
    if (plain && before[name] !== sketch.props[name]) set(element, name, sketch.props[name]);
  }
  for (const name of LIVE_PROPERTIES) {
    const value = sketch.props[name];
    if (value === undefined) continue;
    // An option with no value of its own reports its text, and would follow that when it changes.
    if (sketch.tag === "option" || Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  if (name.startsWith("on") || name.startsWith("default")) Reflect.set(element, name, value ?? null);
  else if (name === "style") restyle(element, value ?? {});
  else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
  else if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/**
 * The Content-Security-Policy forbids `style` attributes, but not the object model.
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} variables
 */
function restyle(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(name, String(value));
}
