// Draws on top of the server's page the taps that it does not hold yet, and marks them. All of it can be rubbed out, so
// the screen is always the same sum: the newest page, plus what waits.
import { all, byId, first, make, maybe } from "../common/dom.js";
import { figureIn } from "./effects.js";
import { idsIn, openedKey, openRow, touch } from "./panels.js";

/** @typedef {import("../outbox/outbox.js").Tap} Tap */
/** @typedef {import("./effects.js").Effect} Effect */

const words = byId("editor").dataset;
/** @type {(() => void)[]} */
const erasers = [];

export function erase() {
  for (const eraser of erasers.splice(0).reverse()) eraser();
}

/** @param {Element | null} element @param {string} name @param {string} value */
function setAttribute(element, name, value) {
  if (!element) return;
  const before = element.getAttribute(name);
  element.setAttribute(name, value);
  erasers.push(() => (before === null ? element.removeAttribute(name) : element.setAttribute(name, before)));
}

/** @param {Element | null} element @param {string} text */
function setText(element, text) {
  if (!element) return;
  const before = [...element.childNodes];
  element.textContent = text;
  erasers.push(() => element.replaceChildren(...before));
}

/** @param {Element | null} parent @param {Element} child */
function append(parent, child) {
  parent?.append(child);
  erasers.push(() => child.remove());
}

/** @param {Element | null | undefined} element @param {string} look */
function mark(element, look = "pending") {
  if (element && !element.classList.contains(look)) setAttribute(element, "class", `${element.className} ${look}`);
}

/** @param {Element | null} figure @param {number} amount */
function addTo(figure, amount) {
  if (amount) setText(figure, String(figureIn(figure) + amount).replace("-", "−"));
}

/**
 * Ticks or unticks a choice, whose next tap then does the opposite.
 * @param {HTMLElement | null} choice
 * @param {boolean} isTicked
 */
function press(choice, isTicked) {
  mark(choice);
  if (!choice || choice.getAttribute("aria-pressed") === String(isTicked)) return;
  const edit = choice.getAttribute("value") ?? "";
  setAttribute(choice, "aria-pressed", String(isTicked));
  setAttribute(choice, "value", choice.dataset.opposite ?? "");
  setAttribute(choice, "data-opposite", edit);
}

/**
 * Puts back in its field what was typed there, unless the player is typing again.
 * @param {Effect} effect
 */
function refill({ field, value = "" }) {
  const control = /** @type {HTMLInputElement | undefined} */ (
    all("#workbench [name^='set:']").find((one) => one.getAttribute("name") === field)
  );
  if (!control) return null;
  if (control !== document.activeElement) control.value = value;
  touch(control);
  return control;
}

/**
 * Notes a purchase or a sale beside a man's gear, unless it only takes back one that is noted there.
 * @param {HTMLElement | null} gear
 * @param {string} note
 */
function drawNote(gear, note) {
  const isOpposite = (/** @type {Element} */ other) =>
    other.textContent !== note && other.textContent?.slice(1) === note.slice(1);
  const opposite = all(".noted:not([hidden])", gear).find(isOpposite);
  if (opposite) setAttribute(opposite, "hidden", "");
  else append(gear, make("i", "noted", note));
}

/** @param {Effect} effect @param {HTMLElement} row */
function drawOnRow({ cost = 0, count = 0, notes = [], removes, names, value, panel }, row) {
  mark(row.firstElementChild);
  if (!removes) for (const subtotal of all("[data-subtotal]", row)) addTo(subtotal, cost);
  const fielded = first("[data-fielded]", row);
  addTo(fielded, count);
  if (count) mark(row, "recounted");
  const men = idsIn(first(".opener", row)?.dataset.open);
  const isForOne = men.length > 1 && men.includes(panel ?? "");
  for (const note of notes) drawNote(first(".carried", row), isForOne ? note.replace(" ", " 1 × ") : note);
  if (names && value) setText(first("[data-title]", row), value);
  if (removes || (fielded && figureIn(fielded) <= 0)) {
    if (row.contains(document.activeElement)) byId("entries-title").focus({ preventScroll: true });
    mark(row, "leaving");
    setAttribute(row, "inert", "");
  }
}

/** @param {Effect} effect */
function drawEffect(effect) {
  const { cost = 0, adds, fills } = effect;
  const row = maybe(effect.row);
  // What a whole row has bought also shows in the panel of a man who has since been split off it.
  const buyers = effect.presses && idsIn(effect.panel).includes(openedKey()) ? idsIn(effect.panel).length : 1;
  const isOpen = effect.panel === openedKey() || buyers > 1;
  addTo(first("[data-total]"), cost);
  addTo(first("[data-left]"), -cost);
  if (effect.budget !== undefined && first("[data-budget]")) {
    addTo(first("[data-left]"), effect.budget - figureIn(first("[data-budget]")));
    setText(first("[data-budget]"), String(effect.budget));
  }
  if (row) drawOnRow(effect, row);
  if (!adds && (isOpen || row?.contains(openRow())) && !effect.changesAll)
    addTo(first(".pane [data-subtotal]"), cost / buyers);
  if (adds) {
    append(
      byId("entries"),
      make("p", "arrival pending", adds, make("span", "cost", String(cost)), make("small", "", words.arriving ?? "")),
    );
    addTo(first("[data-fielded]", maybe(effect.control)), effect.count ?? 0);
  }
  if (fills) {
    const opening = maybe(fills);
    mark(opening);
    setText(first("b", opening), effect.option ?? "");
    setAttribute(opening, "data-cost-so-far", String(Number(opening?.dataset.costSoFar ?? 0) + cost));
  }
  if (isOpen) {
    mark(first(".pane")?.contains(maybe(effect.control)) ? maybe(effect.control) : null);
    for (const [id, isTicked] of Object.entries(effect.presses ?? {})) press(maybe(id), isTicked);
  }
  if (effect.field) mark(refill(effect));
  if (effect.changesAll) for (const entry of all("#entries > * > :is(.man, .cardboard)")) mark(entry);
}

/** @param {string | undefined} verdict */
function drawSeal(verdict) {
  if (verdict === "unchanged") return;
  const [look, word, detail] = verdict?.split("|") ?? ["unchecked", words.unchecked ?? "", ""];
  setAttribute(first(".seal"), "class", `seal ${look}`);
  setText(first(".seal [data-word]"), word);
  setText(first(".seal [data-detail]"), detail);
}

/** A row's choices name its men, and only the server knows who the new ones are. */
function closeRecountedPanel() {
  if (!openRow()?.closest(".recounted")) return;
  setAttribute(first(".pane-body"), "inert", "");
  const fielded = first("[data-fielded]", openRow()?.closest(".recounted") ?? null);
  const name = maybe("pane-title")?.firstChild?.textContent?.split("×")[0].trim();
  setText(maybe("pane-title"), `${name} × ${fielded?.textContent}`);
  const notice = make("p", "notice", words.counting ?? "");
  first(".pane > header")?.after(notice);
  erasers.push(() => notice.remove());
}

/**
 * Returns the taps that are left once each waiting undo has taken back its tap.
 * @param {Tap[]} taps
 */
export function standing(taps) {
  const undone = taps.map((tap) => tap.fields.undoes);
  return taps.filter((tap) => !undone.includes(tap.key) && !taps.some(({ key }) => key === tap.fields.undoes));
}

/**
 * @param {Tap[]} taps Those that the page does not hold.
 * @param {Tap[]} refusals
 * @param {boolean} isCutOff Whether the server is out of reach.
 */
export function draw(taps, refusals, isCutOff) {
  erase();
  for (const { effect } of refusals) if (effect?.field) setAttribute(refill(effect), "aria-invalid", "true");
  if (!taps.length) return;
  const effects = standing(taps).map((tap) => tap.effect ?? {});
  for (const effect of effects) drawEffect(effect);
  mark(byId("status"));
  setAttribute(first(".left"), "class", figureIn(first("[data-left]")) < 0 ? "left over" : "left");
  setAttribute(byId("undo"), "aria-disabled", "false");
  // The server judged each choice against the saved list, so its word holds only for a tap that is alone.
  const isJudged = taps.length === 1 && !isCutOff && taps[0].fields.base === byId("workbench").dataset.revision;
  if (effects.length) drawSeal(isJudged ? effects[0].verdict : undefined);
  closeRecountedPanel();
}
