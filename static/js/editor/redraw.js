// Morphs the server's answer into the page. It keeps what the player is typing, what he has unfolded, the parts that
// the server left out, and the place of the control under his finger.
import { all, byId, closest, first, maybe, parse } from "../common/dom.js";
import {
  focusPanel,
  holdAllBut,
  isHeld,
  openedKey,
  openRow,
  panelFor,
  rememberPanel,
  revealOpenRow,
  showPanel,
} from "./panels.js";

/** @param {string} address */
const listRoot = (address) => new URL(address).pathname.replace(/edit\/$/, "");
let shownRoot = listRoot(location.href);

/**
 * If the share link was reissued elsewhere, the server has led us to the new one. The page's addresses follow.
 * @param {string} answeredAt
 */
export function followReissue(answeredAt) {
  const [old, fresh] = [shownRoot, listRoot(answeredAt)];
  if (old === fresh) return;
  shownRoot = fresh;
  history.replaceState(history.state, "", location.href.replace(old, fresh));
  for (const name of ["href", "src", "action", "formaction", "data-prepare", "data-keep-list", "value"]) {
    for (const element of all(`[${name}*="${old}"]`))
      element.setAttribute(name, element.getAttribute(name)?.replace(old, fresh) ?? "");
  }
}

/** @param {Element} old @param {Element} fresh @param {boolean} keepsOpenPanel */
function morph(old, fresh, keepsOpenPanel) {
  /** @param {Node} oldNode @param {Node} freshNode */
  function beforeNodeMorphed(oldNode, freshNode) {
    if (!(oldNode instanceof HTMLElement && freshNode instanceof HTMLElement)) return true;
    if ("keep" in freshNode.dataset) return false;
    if ("onePanel" in freshNode.dataset) {
      const panel = freshNode.firstElementChild;
      if (panel && maybe(panel.id))
        morph(byId(panel.id), /** @type {Element} */ (panel.cloneNode(true)), keepsOpenPanel);
      return false;
    }
    if (!("panel" in oldNode.dataset)) return true;
    if (keepsOpenPanel && !isHeld(oldNode)) return false;
    if (!isHeld(oldNode) && !isHeld(freshNode)) return true;
    oldNode.replaceChildren(...freshNode.cloneNode(true).childNodes);
    oldNode.dataset.part = freshNode.dataset.part;
    return false;
  }
  /** @param {string} name @param {Element} node */
  const beforeAttributeUpdated = (name, node) => !(name === "open" && node.tagName === "DETAILS");
  const ignoreActiveValue = Boolean(document.activeElement?.matches("input, textarea"));
  Idiomorph.morph(old, fresh, { ignoreActiveValue, callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
}

/**
 * Scrolls so that an element is back at the height where it was.
 * @param {HTMLElement | null} anchor
 * @param {number | undefined} top
 */
function keepInPlace(anchor, top) {
  if (
    !anchor?.getClientRects().length ||
    top === undefined ||
    anchor.closest(".dock, .status, .pane > :not(.pane-body)")
  )
    return;
  const side = anchor.closest(".side");
  const scroller =
    anchor.closest(".pane-body") ?? (side && getComputedStyle(side).position === "sticky" ? side : window);
  scroller.scrollBy(0, anchor.getBoundingClientRect().top - top);
}

/**
 * Goes to the man or the tile that a remark's link names.
 * @param {string} id
 */
function jumpTo(id) {
  const entry = maybe(id);
  entry?.scrollIntoView();
  (first("[aria-expanded=true], [data-landing]", entry) ?? first("a, button", entry))?.focus({ preventScroll: true });
}

/**
 * Gives the focus an heir when its element has gone.
 * @param {string} id
 * @param {HTMLElement | null} anchor
 */
function restoreFocus(id, anchor) {
  const heir = maybe(id) ?? anchor ?? first("#entries [aria-expanded=true]") ?? byId("entries-title");
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/**
 * @param {string} html
 * @param {HTMLElement | null} control What the player last pressed.
 * @param {boolean} hasMovedOn Whether he has since turned to another panel than the answer's.
 */
export function redraw(html, control, hasMovedOn) {
  const fresh = /** @type {HTMLElement} */ (parse(html).getElementById("workbench"));
  const oldAnchor = maybe(control?.dataset.return) ?? maybe(control?.id) ?? closest(control, "[id]");
  const top = oldAnchor?.getBoundingClientRect().top;
  const [focused, opened, row] = [document.activeElement, openedKey(), openRow()?.id];
  // Panels share their ids, and morphing would take one panel's elements for another's.
  if (!hasMovedOn) holdAllBut(panelFor(fresh.dataset.opened ?? ""));
  morph(byId("workbench"), fresh, hasMovedOn);
  if (hasMovedOn) showPanel(opened);

  const anchor = maybe(control?.dataset.return) ?? maybe(oldAnchor?.id);
  if (openRow() && openedKey() !== opened) focusPanel();
  else if (!hasMovedOn && !control?.dataset.fills) keepInPlace(anchor, top);
  if (openRow()?.id !== row) revealOpenRow();
  if (control instanceof HTMLAnchorElement && "jump" in control.dataset && !openRow()) jumpTo(control.hash.slice(1));
  else if (document.activeElement === document.body && focused !== document.body)
    restoreFocus(focused?.id ?? "", anchor);
  // An error that appears at the foot of a panel must not cover the choice that brought it.
  if (control?.dataset.return || (control && anchor?.matches(".pane .choice") && !hasMovedOn))
    anchor?.scrollIntoView({ block: "nearest" });
  document.title = byId("workbench").dataset.title ?? "";
  rememberPanel();
}
