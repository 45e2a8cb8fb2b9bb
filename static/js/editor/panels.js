// Opens and closes the editor's panels from what the page already holds. The server draws each one, live or inside
// a <template>, and brings it up to date afterwards.
import { afterPaint, all, byId, closest, first, maybe } from "../common/dom.js";

/**
 * The control to go back to when the panel closes.
 * @type {HTMLElement | null}
 */
let opener = null;

export const openedKey = () => byId("workbench").dataset.opened ?? "";
export const openRow = () => first(".opener[aria-expanded=true]");

/**
 * Returns the ids of the men in the row that a panel's key names. Any other key gives only itself.
 * @param {string} [key]
 */
export const idsIn = (key = "") => key.split(",");

/** Returns the opener of the open row, or of the row that still shows a man who has just been split off it. */
export const holdingRow = () =>
  openRow() ?? all(".man .opener").find((one) => idsIn(one.dataset.open).includes(openedKey())) ?? null;

/** @param {Element} panel */
export const isHeld = (panel) => panel.firstElementChild instanceof HTMLTemplateElement;

/** @param {string} key */
export const panelFor = (key) =>
  all("[data-panel]").find((panel) => (key ? panel.dataset.panel === key : "resting" in panel.dataset));

/**
 * Has the server send again the part that holds an element, since it is no longer as it was sent.
 * @param {Element} element
 */
export function touch(element) {
  element.closest("[data-part]")?.removeAttribute("data-part");
}

/** Returns the digests of the parts that the server need not send again. */
export const shownParts = () =>
  all("[data-part]")
    .map((part) => part.dataset.part)
    .join(" ");

/** @param {HTMLElement} panel */
function hold(panel) {
  const template = document.createElement("template");
  template.content.append(...panel.childNodes);
  panel.append(template);
  touch(panel);
}

/** @param {HTMLElement} panel */
function bringOut(panel) {
  panel.replaceChildren(/** @type {HTMLTemplateElement} */ (panel.firstElementChild).content);
  touch(panel);
}

/** @param {...(HTMLElement | undefined)} kept */
export function holdAllBut(...kept) {
  for (const panel of all("[data-panel]")) if (!kept.includes(panel) && !isHeld(panel)) hold(panel);
}

/**
 * Shows a panel. Returns false, and changes nothing, if the page does not hold it.
 * @param {string} key
 */
export function showPanel(key) {
  const wanted = panelFor(key);
  if (key && !wanted) return false;
  // The resting one is large and slow to put away, so the stylesheet hides it until the server's answer does that.
  holdAllBut(wanted, panelFor(""));
  if (wanted && isHeld(wanted)) bringOut(wanted);
  byId("workbench").dataset.opened = key;
  for (const button of all(".opener")) {
    const expanded = String(button.dataset.open === key);
    if (button.getAttribute("aria-expanded") === expanded) continue;
    button.setAttribute("aria-expanded", expanded);
    touch(button);
  }
  return true;
}

/** Scrolls the open row or tile clear of the panel. Where a whole tile cannot be, its open opening is. */
export function revealOpenRow() {
  afterPaint(() => {
    for (const holder of ["#entries > *", "li[id]"]) closest(openRow(), holder)?.scrollIntoView({ block: "nearest" });
  });
}

/**
 * Moves the focus into the panel that has just opened, or back to what had opened the one that has closed.
 * @param {HTMLElement | null} [control]
 */
export function focusPanel(control) {
  if (control?.isConnected && !byId("side").contains(control)) opener = control;
  opener = openRow() ?? opener;
  let heir = maybe(opener?.id);
  if (openedKey()) heir = maybe(control?.matches("#previous, #next") ? control.id : "pane-title");
  else if (heir && !heir.getClientRects().length) heir = byId("open-menu");
  heir?.focus({ preventScroll: true });
  revealOpenRow();
}

/**
 * Puts a choice of the panel that has just opened where its namesake was, under the player's finger.
 * @param {string} id
 * @param {number} top
 */
export function keepChoiceInPlace(id, top) {
  const choice = maybe(id);
  if (!choice) return;
  choice.closest("details")?.setAttribute("open", "");
  // The focus comes first, since it makes the browser lay out the foot of the panel.
  choice.focus({ preventScroll: true });
  choice.closest(".pane-body")?.scrollBy(0, choice.getBoundingClientRect().top - top);
}

/** Lets Back close a panel, as it does on a phone. Opening one takes a single history entry, however many follow it. */
export function rememberPanel() {
  const search = new URLSearchParams(location.search);
  const pushes = openedKey() && !history.state?.panel && !search.get("open");
  search.delete("then");
  search.delete("open");
  if (openedKey()) search.set("open", openedKey());
  const address = location.pathname + (`${search}` && `?${search}`);
  if (pushes) history.pushState({ panel: true }, "", address);
  else history.replaceState(history.state, "", address);
}
