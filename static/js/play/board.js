// Draws a game: the newest board that this device has, plus the taps that it does not hold yet. Such a tap only moves
// its own dial. This script knows no rule: all that follows from a tap comes from the server, and what may follow is
// marked as stale until it has. A part says which dials it follows by how their names begin, or by `*`.
import { all, byId, parse } from "../common/dom.js";
import { newestBoard } from "../outbox/boards.js";
import { missingFrom } from "../outbox/outbox.js";

/** @typedef {{move: string, turn?: string}} Move A move is `<dial>:by:<amount>` or `<dial>:to:<amount>`. */

export const SUBJECT = `game:${location.pathname}`;

export const shownVersion = () => Number(byId("board").dataset.version);

/**
 * The taps that can be undone, the latest first.
 * @returns {{key: string, before: Record<string, number>, first: boolean}[]}
 */
export const savedTaps = () => JSON.parse(byId("board").dataset.undoable ?? "[]");

/** A tap whose answer was lost may be on the board already. The game's start is in the outbox too, but has no move. */
export function tapsToDraw() {
  const held = savedTaps().map(({ key }) => key);
  return missingFrom(SUBJECT, shownVersion()).filter(({ key, fields }) => fields.move && !held.includes(key));
}

/** @param {string} key */
const isUndone = (key) => tapsToDraw().some(({ fields }) => fields.move === `undo:${key}`);

/** Returns the taps to draw that no undo takes back. */
export function standingTaps() {
  const taps = tapsToDraw();
  const moves = taps.map(({ fields }) => fields.move);
  return taps.filter(({ key, fields }) => !fields.move.startsWith("undo") && !moves.includes(`undo:${key}`));
}

export const keyToUndo = () => (standingTaps().at(-1) ?? savedTaps().find(({ key }) => !isUndone(key)))?.key;

/**
 * Returns what the board has yet to hear of: saved taps that are being undone, then new ones.
 * @returns {Move[]}
 */
export function pendingMoves() {
  const undos = tapsToDraw().map(({ fields }) => fields.move);
  const undone = savedTaps().filter(({ key }) => undos.includes(`undo:${key}`));
  const reversals = undone
    .flatMap(({ before }) => Object.entries(before))
    .map(([dial, value]) => ({ move: `${dial}:to:${value}` }));
  return [...reversals, ...standingTaps().map(({ fields }) => ({ move: fields.move, turn: fields.turn }))];
}

/** @param {number} value @param {Move} tap */
function valueAfter(value, { move, turn }) {
  const [dial, how, figure] = move.split(":");
  const amount = Number(figure);
  if (how === "by") return value + amount;
  // The opponent may have gone further meanwhile, and going forward never goes back.
  return dial === "turn" && amount > Number(turn) ? Math.max(value, amount) : amount;
}

/** @param {HTMLElement} dial @param {Move[]} moves */
function drawDial(dial, moves) {
  const { dial: name, value, least, most } = dial.dataset;
  const own = moves.filter(({ move }) => move.startsWith(`${name}:`));
  const within = (/** @type {number} */ number) => Math.min(Math.max(number, Number(least)), Number(most));
  const now = own.reduce((sum, move) => within(valueAfter(sum, move)), Number(value));
  dial.classList.toggle("unsent", own.length > 0);
  dial.classList.toggle("none-left", now === 0);
  for (const figure of all("[data-shows]", dial)) figure.textContent = String(now);
  for (const button of all("[data-move]", dial)) {
    if (button.dataset.step) button.dataset.move = `${name}:to:${now + Number(button.dataset.step)}`;
    const next = valueAfter(now, { move: button.dataset.move ?? "" });
    button.setAttribute("aria-disabled", String(next !== within(next)));
    if (button.hasAttribute("aria-pressed")) button.setAttribute("aria-pressed", String(next === now));
  }
  if (dial instanceof HTMLSelectElement) {
    const place = [...dial.options].findIndex((option) => option.value === String(now));
    dial.selectedIndex = Math.max(place, 0);
  }
  if (dial.hasAttribute("aria-pressed")) {
    dial.setAttribute("aria-pressed", String(now === 1));
    dial.dataset.move = `${name}:to:${1 - now}`;
  }
}

/** Brings in the newest board, keeping what the player has opened or is typing. */
function showNewestBoard() {
  const newest = newestBoard(SUBJECT);
  if (!newest || newest.version <= shownVersion()) return;
  /** @param {string} name @param {Element} element */
  const beforeAttributeUpdated = (name, element) =>
    !["DETAILS open", "INPUT value"].includes(`${element.tagName} ${name}`);
  const fresh = /** @type {HTMLElement} */ (parse(newest.html).getElementById("board"));
  Idiomorph.morph(byId("board"), fresh, { callbacks: { beforeAttributeUpdated } });
}

/** Draws the board, and returns the moves that it has drawn on top. */
export function drawBoard() {
  showNewestBoard();
  const moves = pendingMoves();
  for (const dial of all("[data-dial]")) drawDial(dial, moves);
  for (const part of all("[data-follows]")) {
    const starts = part.dataset.follows?.split(" ").filter(Boolean) ?? [];
    const isStale = starts.some((start) => moves.some(({ move }) => start === "*" || move.startsWith(start)));
    part.classList.toggle("stale", isStale);
  }
  return moves;
}
