// Reads off a control what pressing it does to the screen. It knows no rule: the server wrote every figure.
import { all, closest, first, maybe, wordsOf } from "../common/dom.js";
import { holdingRow, idsIn, openedKey } from "./panels.js";

/**
 * Elements are named by their ids, so that another tab or a later page can draw the same effect.
 * @typedef {object} Effect
 * @property {string} [panel] The key of the panel that was open.
 * @property {string} [control]
 * @property {string} [row] The man's row or the tile that it changes.
 * @property {number} [cost]
 * @property {string} [verdict] The seal afterwards, as `look|word|detail`, or `unchanged`.
 * @property {Record<string, boolean>} [presses] The choices that it ticks or unticks.
 * @property {string[]} [notes] What it adds to the row or takes from it, as in `+ Knife`.
 * @property {number} [count] How many men it adds to the row, or to the recruit's button.
 * @property {string} [adds] The name of a new man or tile.
 * @property {boolean} [removes]
 * @property {string} [fills] The opening that gets an option.
 * @property {string} [option]
 * @property {string} [field] The name of a field, whose new content is `value`.
 * @property {string} [value]
 * @property {boolean} [names] Whether that field names the row.
 * @property {number} [budget] The new budget, if that field holds it.
 * @property {boolean} [changesAll] Whether anything in the list may change, as with an undo.
 */

/** @param {Element | null} element */
export const figureIn = (element) => Number(wordsOf(element).replace("−", "-"));

const openRowId = () => closest(holdingRow(), "#entries > *")?.id;

/** Returns what the open panel's men or tile cost, with the taps that wait. */
const openSubtotal = () => figureIn(first(".pane [data-subtotal]") ?? first("[data-subtotal]", maybe(openRowId())));

/** @param {HTMLElement} choice */
const nameOf = (choice) => wordsOf((first(".what > span", choice) ?? first("span", choice))?.firstChild);

/**
 * A choice that is ticked unticks its rivals. One that opens a man's own panel does so for him alone, not for his row.
 * @param {HTMLElement} choice
 * @returns {Effect}
 */
function pressEffect(choice) {
  const { oneOf, then } = choice.dataset;
  const men = then ? idsIn(openedKey()).length : 1;
  const ticked = all("[aria-pressed=true]", closest(choice, ".pane"));
  const flipped = [choice, ...ticked.filter((other) => oneOf && other !== choice && other.dataset.oneOf === oneOf)];
  const effect = { cost: 0, presses: /** @type {Record<string, boolean>} */ ({}) };
  for (const one of flipped) {
    effect.presses[one.id] = !ticked.includes(one);
    const cost = Number(one.dataset.cost ?? 0) / (one === choice ? 1 : men);
    effect.cost += cost * (ticked.includes(one) ? -1 : 1);
  }
  const notes = flipped.map((one) => `${ticked.includes(one) ? "−" : "+"} ${nameOf(one)}`);
  return { ...effect, notes, panel: then || openedKey() };
}

/**
 * A row's − or + takes or adds the cost of one of its men, with whatever he has bought meanwhile.
 * @param {HTMLElement} step
 * @returns {Effect}
 */
function countEffect(step) {
  const row = closest(step, "#entries > *");
  const count = Number(step.dataset.count);
  const each = figureIn(first("[data-subtotal]", row)) / figureIn(first("[data-fielded]", row));
  return { row: row?.id, count, cost: Math.round(each) * count };
}

/** @param {HTMLElement} control @returns {Effect} */
function particularEffect(control) {
  const { opposite, count, adds, fills, name, removes, copies, cost } = control.dataset;
  if (opposite) return pressEffect(control);
  if (adds) return { row: undefined, adds, count: Number(count ?? 0) };
  if (count) return countEffect(control);
  // The button's cost is counted from the saved option, whose place a waiting one may have taken.
  if (fills) return { fills, option: name, cost: Number(cost) - Number(maybe(fills)?.dataset.costSoFar ?? 0) };
  if (removes) return { removes: true, row: removes, cost: Number(cost ?? -openSubtotal()) };
  if (copies !== undefined)
    return {
      row: undefined,
      adds: wordsOf(first("#pane-title > span") ?? maybe("pane-title")?.firstChild),
      cost: openSubtotal(),
    };
  return control.matches("#undo, #redo") || !closest(control, ".pane") ? { changesAll: true, row: undefined } : {};
}

/** @param {HTMLElement} control @returns {Effect} */
export function effectOfButton(control) {
  const { cost, verdict } = control.dataset;
  return {
    panel: openedKey(),
    control: control.id,
    row: openRowId(),
    cost: Number(cost ?? 0),
    verdict,
    ...particularEffect(control),
  };
}

/** @param {HTMLInputElement} field @returns {Effect} */
export function effectOfField(field) {
  const row = closest(field, ".pane") ? openRowId() : undefined;
  const budget = field.id === "budget" && /^\d+$/.test(field.value) ? Number(field.value) : undefined;
  return { panel: openedKey(), row, budget, field: field.name, value: field.value, names: "names" in field.dataset };
}

/**
 * Says what a tap was, for when it has to wait or is refused.
 * @param {HTMLElement} control
 * @param {Effect} effect
 */
export function labelOf(control, effect) {
  if (effect.adds) return `${effect.adds} (+${effect.cost})`;
  let said = effect.notes?.join(", ") ?? effect.option ?? control.getAttribute("aria-label") ?? wordsOf(control);
  if (effect.field) {
    const typed = control instanceof HTMLSelectElement ? wordsOf(control.selectedOptions[0]) : effect.value;
    said = `${control.getAttribute("aria-label") ?? wordsOf(closest(control, "label")?.firstChild)} · ${typed}`;
  }
  return closest(control, ".pane") ? `${wordsOf(maybe("pane-title"))} · ${said}` : said;
}
