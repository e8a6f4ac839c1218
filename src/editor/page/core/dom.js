// Describes elements as plain values, and changes the page to match, so that focus, scrolling and typing survive.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: (View | string)[]}} View
 * @typedef {View | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child
 */

const SVG_TAGS = ["svg", "path"];

/** @type {WeakMap<Node, View | string>} */
const shown = new WeakMap();

/**
 * A string among the children is always text, never markup.
 * @param {string} name The tag and its classes, as in "button.primary".
 * @param {Record<string, any>} props Attributes, `value`, `checked`, a `key`, and handlers such as `onclick`.
 * @param {...Child} children
 * @returns {View}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || undefined }, children: flatten(children) };
}

/**
 * An absent child keeps its place as empty text, so that those after it are not made anew.
 * @param {Child[]} children
 */
function flatten(children) {
  const leaves = /** @type {Leaf[]} */ (children.flat(4));
  return leaves.map((leaf) => (typeof leaf === "number" ? String(leaf) : leaf || ""));
}

/**
 * For the rows of a long list: gives the same view as long as the `inputs` are the same, which `show` then skips.
 * @template {unknown[]} Inputs
 * @param {(index: number, ...inputs: Inputs) => View} make
 */
export function remembered(make) {
  /** @type {{inputs: Inputs, view: View}[]} */
  const rows = [];
  return (/** @type {number} */ index, /** @type {Inputs} */ ...inputs) => {
    if (!rows[index]?.inputs.every((input, place) => input === inputs[place]))
      rows[index] = { inputs, view: make(index, ...inputs) };
    return rows[index].view;
  };
}

/** Makes `children` the content of `parent`. @param {Element} parent @param {...Child} children */
export function show(parent, ...children) {
  const views = flatten(children);
  views.forEach((view, index) => {
    const node = parent.childNodes[index];
    const old = node && shown.get(node);
    if (view === old) return;
    if (typeof view === "string" && typeof old === "string") {
      node.textContent = view;
      shown.set(node, view);
    } else if (typeof view === "object" && typeof old === "object" && isSame(view, old)) {
      patch(/** @type {Element} */ (node), view, old.props);
    } else if (node) {
      node.replaceWith(create(view));
    } else {
      parent.append(create(view));
    }
  });
  while (parent.childNodes.length > views.length) parent.lastChild?.remove();
}

/** @param {View} one @param {View} other */
function isSame(one, other) {
  return one.tag === other.tag && one.props.key === other.props.key;
}

/** @param {View | string} view */
function create(view) {
  if (typeof view === "string") {
    const text = document.createTextNode(view);
    shown.set(text, view);
    return text;
  }
  const isSvg = SVG_TAGS.includes(view.tag);
  const element = document.createElementNS(`http://www.w3.org/${isSvg ? "2000/svg" : "1999/xhtml"}`, view.tag);
  patch(element, view, {});
  return element;
}

/** @param {Element} element @param {View} view @param {Record<string, any>} old */
function patch(element, view, old) {
  const live = /** @type {any} */ (element);
  shown.set(element, view);
  show(element, view.children);
  for (const name of Object.keys({ ...old, ...view.props })) {
    const value = view.props[name];
    const isTyping = element === document.activeElement && view.tag !== "select" && value === old[name];
    if (name === "value") {
      if (!isTyping && live.value !== (value ?? "")) live.value = value ?? "";
    } else if (name === "checked" || name.startsWith("on")) {
      live[name] = value ?? null;
    } else if (value === old[name] || name === "key") {
      continue;
    } else if (name === "style") {
      live.style.cssText = value ?? "";
    } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
