// The few ways in which the modules find and make elements.

export const root = document.documentElement;

/** Whether site.js has emptied this page, because its player has left the browser. */
export const isClosed = () => !document.body.firstChild;

/**
 * Finds an element that the page always has.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Finds an element that may be missing.
 * @param {string | undefined} id
 */
export const maybe = (id) => (id ? document.getElementById(id) : null);

/** @param {string} selector @param {ParentNode | null} within @returns {HTMLElement[]} */
export const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within?.querySelectorAll(selector) ?? []),
];

/** @param {string} selector @param {ParentNode | null} within @returns {HTMLElement | null} */
export const first = (selector, within = document) => within?.querySelector(selector) ?? null;

/**
 * Finds an event's target or an element, or its nearest ancestor, that matches.
 * @param {EventTarget | null | undefined} start
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const closest = (start, selector) => (start instanceof Element ? start.closest(selector) : null);

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} html */
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * Returns a node's text on one line.
 * @param {Node | null | undefined} node
 */
export const wordsOf = (node) => (node?.textContent ?? "").replace(/\s+/g, " ").trim();

/**
 * Changes a text only if it differs, since a screen reader announces every change.
 * @param {Node} node
 * @param {string} text
 */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Runs what a tap's effect need not wait for.
 * @param {() => void} action
 */
export const afterPaint = (action) => requestAnimationFrame(() => setTimeout(action));

/** Returns 128 random bits. Unlike `crypto.randomUUID`, this works over plain HTTP. */
export function randomToken() {
  const parts = [...crypto.getRandomValues(new Uint32Array(4))];
  return parts.map((part) => part.toString(16).padStart(8, "0")).join("");
}

/** Says that what was just asked for needs the network. */
export function sayUnreached() {
  byId("unreached").hidden = false;
  byId("unreached").togglePopover(true);
}
