// Listens to the editor's form. Without this script, the same form and links work by loading pages.
import { byId, closest, first, maybe, sayUnreached } from "../common/dom.js";
import { send } from "../outbox/outbox.js";
import { openedKey } from "./panels.js";
import { dismissRefusals, hasWaitingTaps, isCutOff, openPanel, prepareTyped, sendEdit, startSaving } from "./saving.js";
import { isSlip } from "./slips.js";

const TYPING_PAUSE = 700;
// A page that comes after this long says by itself that taps wait.
const LINK_PATIENCE = 1000;

/** @type {{field: HTMLInputElement, save: () => void, timer: number | null} | null} */
let typing = null;
/**
 * The link or button that is being pressed again, now that it has waited.
 * @type {HTMLElement | null}
 */
let released = null;
let holds = 0;

function saveTyping() {
  if (!typing) return;
  const { save, timer } = typing;
  clearTimeout(timer ?? 0);
  typing = null;
  save();
}

/**
 * Follows a link or a button once the waiting taps are saved, since a PDF, a copy or a page must hold them.
 * @param {HTMLElement} control
 */
async function pressOnceSaved(control) {
  const [turn, start] = [++holds, Date.now()];
  const mustHoldThem = Boolean(
    closest(control, "#print-box, [data-needs-network]") || (control instanceof HTMLButtonElement && control.form),
  );
  const isPatient = () => mustHoldThem || Date.now() - start < LINK_PATIENCE;
  send();
  while (hasWaitingTaps() && !isCutOff() && isPatient()) await new Promise((resolve) => setTimeout(resolve, 20));
  if (turn !== holds) return;
  if (hasWaitingTaps() && mustHoldThem) return sayUnreached();
  released = control;
  if (control instanceof HTMLAnchorElement && !control.isConnected) location.assign(control.href);
  else control.click();
  released = null;
}

/**
 * Scrolls to a place on the page, without the history entry that Back would take for a panel's.
 * @param {HTMLAnchorElement} link
 */
function goToPlace(link) {
  const target = byId(link.hash.slice(1));
  first(":scope > details", target)?.setAttribute("open", "");
  if (openedKey() && link.closest(".status")) openPanel("");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

/**
 * Brings a field or a fold of the open panel to hand.
 * @param {HTMLElement | null} target
 */
function pointTo(target) {
  if (target instanceof HTMLInputElement) target.select();
  if (!(target instanceof HTMLDetailsElement)) return;
  target.open = true;
  target.scrollIntoView({ block: "nearest" });
}

/**
 * @param {MouseEvent} event
 * @param {HTMLButtonElement | HTMLAnchorElement} control
 * @returns {boolean} Whether the script has dealt with it.
 */
function press(event, control) {
  const form = control instanceof HTMLButtonElement ? control.form : null;
  const edit = form?.id === "edit" ? /** @type {HTMLButtonElement} */ (control).value : undefined;
  if (control.id === "open-settings") byId("menu").togglePopover(false);
  saveTyping();
  if (control.id === "dismiss-refusal") dismissRefusals();
  else if (control.dataset.open !== undefined) {
    if (!isSlip(event, control, hasWaitingTaps())) openPanel(control.dataset.open, control);
    pointTo(maybe(control.dataset.focus));
  } else if (edit !== undefined) {
    if (edit && !isSlip(event, control, hasWaitingTaps()) && !control.closest("[inert]")) sendEdit(edit, control);
  } else if (control instanceof HTMLAnchorElement && control.getAttribute("href")?.startsWith("#")) goToPlace(control);
  else if ("needsNetwork" in control.dataset && (isCutOff() || !navigator.onLine)) sayUnreached();
  else if (
    hasWaitingTaps() &&
    (control instanceof HTMLAnchorElement || (form && control.closest("[data-after-saving]")))
  )
    pressOnceSaved(control);
  else return false;
  return true;
}

document.addEventListener("click", (event) => {
  const control = /** @type {HTMLButtonElement | HTMLAnchorElement | null} */ (closest(event.target, "a, button"));
  if (!control || control === released || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control instanceof HTMLAnchorElement && "comesBack" in control.dataset) {
    const query = new URLSearchParams(control.search);
    query.set("open", openedKey());
    // The service worker's copy of the odds was drawn with no panel in mind, and its script reads only this.
    query.set("back", `${location.pathname}?${new URLSearchParams({ open: openedKey() })}`);
    control.search = `${query}`;
  }
  if (press(event, control)) event.preventDefault();
});

// What unfolds at the foot of a panel comes into view.
document.addEventListener("click", ({ target }) => {
  const fold = closest(target, ".pane summary")?.parentElement;
  if (fold && !fold.hasAttribute("open")) setTimeout(() => fold.scrollIntoView({ block: "nearest" }));
});

document.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement | null} */ (closest(target, "[name^='set:']"));
  if (!field) return;
  if (typing?.field !== field) saveTyping();
  clearTimeout(typing?.timer ?? 0);
  // A number is cleared in order to be retyped, so an empty one waits until the player leaves its field.
  const isCleared = field.inputMode === "numeric" && !field.value.trim();
  typing = { field, save: prepareTyped(field), timer: isCleared ? null : setTimeout(saveTyping, TYPING_PAUSE) };
});
document.addEventListener("focusout", () => typing?.timer === null && saveTyping());
document.addEventListener("change", saveTyping);
document.addEventListener("visibilitychange", saveTyping);
addEventListener("pagehide", saveTyping);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && openedKey() && !closest(event.target, "[popover]")) {
    saveTyping();
    return openPanel("");
  }
  if (!(event.ctrlKey || event.metaKey) || closest(event.target, "input, textarea")) return;
  const op = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!op) return;
  event.preventDefault();
  saveTyping();
  // The Redo button only comes once an undo is saved.
  sendEdit(op, maybe(op) ?? byId("undo"));
});

addEventListener("popstate", () => {
  const key = new URLSearchParams(location.search).get("open") ?? "";
  saveTyping();
  if (key !== openedKey()) openPanel(key);
  // The panel that took this entry was closed by hand, so Back goes on to the page before.
  else if (!history.state?.panel) history.back();
});

startSaving();
