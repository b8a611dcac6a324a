/** @typedef {Node | string | number | false | null | undefined} Child */

export const DOUBLE_TAP_MS = 700;

/**
 * An element. Strings among its children are always text, never markup.
 * @param {string} selector a tag name with any classes: "button.primary"
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} props
 * @param {(Child | Child[])[]} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (name === "style")
      element.style.cssText = `${value}`; // the attribute is against our CSP
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, `${value}`);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : `${value}`);
  }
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

/**
 * Makes `parent` hold what `fresh` holds while keeping its own elements, so that a redraw takes
 * away neither the focus, nor the keyboard, nor a tap that is half done.
 * @param {Element} parent
 * @param {Element} fresh
 */
export function patch(parent, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof HTMLElement && node instanceof HTMLElement) update(old, node);
    else if (old instanceof Element && node instanceof Element && !old.isEqualNode(node))
      old.replaceWith(node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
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
  old.onclick = fresh.onclick;
  old.oninput = fresh.oninput;
  old.onsubmit = fresh.onsubmit;
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && old.value !== fresh.value) {
    old.value = fresh.value;
  }
  patch(old, fresh);
}

/** What the server has put in the page with `json_script`. @param {string} id */
export const given = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
