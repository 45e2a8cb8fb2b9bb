// Keeps the newest board of the last few games, since Back and the service worker may bring an older page.

const STORE = "muster-boards";
const MOST_BOARDS = 3;
// The browser's storage is small, and taps come first.
const MOST_CHARACTERS = 300_000;

/** @typedef {{subject: string, version: number, html: string}} Board */

/**
 * This page's last board, in case it was too large to store.
 * @type {Board | null}
 */
let latest = null;

/** @returns {Board[]} */
const storedBoards = () => JSON.parse(localStorage.getItem(STORE) ?? "[]");

/** @param {string} subject */
export function newestBoard(subject) {
  const stored = storedBoards().find((board) => board.subject === subject);
  return latest?.subject === subject && latest.version >= (stored?.version ?? 0) ? latest : stored;
}

/** @param {Board} board */
export function keepBoard(board) {
  if (board.version <= (newestBoard(board.subject)?.version ?? -1)) return;
  latest = board;
  if (board.html.length > MOST_CHARACTERS) return;
  const others = storedBoards().filter(({ subject }) => subject !== board.subject);
  localStorage.setItem(STORE, JSON.stringify([board, ...others].slice(0, MOST_BOARDS)));
}

export function forgetBoards() {
  latest = null;
  localStorage.removeItem(STORE);
}
