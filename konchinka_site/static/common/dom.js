/** @typedef {Node | string | number | false | null | undefined} Child */

export const DOUBLE_TAP_MS = 700;

/** The handlers that `h` gave an element, by name. @type {WeakMap<Element, Record<string, unknown>>} */
const handlers = new WeakMap();

/**
 * An element. Strings among its children are always text, never markup. For `key`, see `patch`.
 * @param {string} selector a tag name with any classes: "button.primary"
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} props
 * @param {(Child | Child[])[]} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  /** @type {Record<string, unknown>} */
  const own = {};
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") own[name] = value;
    else if (name === "key") element.dataset.key = `${value}`;
    else if (name === "style")
      element.style.cssText = `${value}`; // the attribute is against our CSP
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, `${value}`);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  setHandlers(element, own);
  element.classList.add(...classes.filter(Boolean));
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : `${child}`);
  }
  return element;
}

/** @param {string} html which our own server drew */
export function parse(html) {
  return new DOMParser().parseFromString(`<body>${html}`, "text/html").body;
}

/** @param {Element} element @param {Record<string, unknown>} wanted */
function setHandlers(element, wanted) {
  for (const name in handlers.get(element)) Object.assign(element, { [name]: null });
  Object.assign(element, wanted);
  handlers.set(element, wanted);
}

/**
 * Makes `parent` hold what `fresh` holds while keeping its own elements, so that rendering takes
 * away neither the focus, nor the keyboard, nor a tap that is half done. An element with a
 * `data-key` is only ever reused for the same key. The others are matched in order.
 * @param {Element} parent
 * @param {Element} fresh
 */
export function patch(parent, fresh) {
  /** @type {Map<string | undefined, ChildNode[]>} */
  const unused = new Map();
  for (const node of parent.childNodes) {
    const alike = unused.get(keyOf(node)) ?? [];
    alike.push(node);
    unused.set(keyOf(node), alike);
  }
  const wanted = [...fresh.childNodes].map((node) => reused(unused.get(keyOf(node))?.shift(), node));
  const staying = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  const focused = document.activeElement;
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  // An element that had to move has lost it.
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true });
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof HTMLElement ? node.dataset.key : undefined);

/** `old`, brought up to date, or else `fresh`. @param {ChildNode | undefined} old @param {ChildNode} fresh */
function reused(old, fresh) {
  if (old?.nodeName !== fresh.nodeName) return fresh;
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) update(old, fresh);
  else if (!old.isEqualNode(fresh)) return fresh;
  return old;
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function update(old, fresh) {
  // What a person has unfolded stays so.
  if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  setHandlers(old, handlers.get(fresh) ?? {});
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && old.value !== fresh.value) {
    old.value = fresh.value;
  }
  patch(old, fresh);
}

/** What the server has put in the page with `json_script`. @param {string} id */
export const given = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
