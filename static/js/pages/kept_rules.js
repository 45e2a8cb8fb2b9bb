// Finds words in the rule pages that the service worker has kept. It has none of the server's synonyms or guesses.
import { all, first, make, parse, wordsOf } from "../common/dom.js";

const MOST_RESULTS = 30;
const EXCERPT = 240;
/** @type {Record<string, string>} The letters that `searchable` in rules/common/text.py spells out. */
const AS_TYPED = { œ: "oe", æ: "ae", ø: "o", ł: "l", đ: "d", ß: "ss", ʼ: "'" };

/** @typedef {{address: string, place: string, name: string, text: string}} Entry */

/** @type {Promise<Entry[]> | undefined} */
let entries;

/**
 * Returns a text's words with no case or accent, each after a space.
 * @param {string} text
 */
function plain(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/\p{L}/gu, (letter) => AS_TYPED[letter] ?? letter);
  return (bare.match(/\p{L}+|\d+/gu) ?? []).map((word) => ` ${word}`).join("");
}

/**
 * Reads the rules, weapons and pieces that a page can be opened at.
 * @param {string} address
 * @param {string} html
 * @returns {Entry[]}
 */
function entriesOf(address, html) {
  // The space keeps the words of two cells or paragraphs apart.
  const page = parse(html.replace(/<(?=\w)/g, " <"));
  const place = wordsOf(first("h1", page));
  for (const aside of all(".sourcing, .see, .badge, .sources-switch, [popover]", page)) aside.remove();
  return all(".manual :is(section, article, tr, .entry, p:has(> b))[id]", page).map((element) => {
    const heading = first("h2, h3, h4, th, b", element);
    const details = all("small", heading).map((small) => wordsOf(small.parentNode?.removeChild(small)));
    const name = wordsOf(heading).replace(/\.$/, "") || place;
    heading?.replaceChildren();
    const facts = element.matches("tr") ? labelledCells(element) : [wordsOf(element)];
    return {
      address: `${address}#${element.id}`,
      place,
      name,
      text: [...facts, ...details].filter(Boolean).join(" · "),
    };
  });
}

/**
 * Returns the figures of a table's row, each after its column's heading.
 * @param {HTMLElement} row
 */
function labelledCells(row) {
  const headings = all("thead th", row.closest("table"));
  let column = 0;
  return all("th, td", row).map((cell) => {
    const span = /** @type {HTMLTableCellElement} */ (cell).colSpan;
    const label = span === 1 ? wordsOf(headings[column]) : "";
    column += span;
    return ["", "–"].includes(wordsOf(cell)) ? "" : `${label} ${wordsOf(cell)}`.trim();
  });
}

async function readKeptPages() {
  const kept = await window.caches?.open("muster-rules");
  const found = [];
  for (const request of (await kept?.keys()) ?? []) {
    const page = await kept.match(request);
    found.push(...entriesOf(request.url, (await page?.text()) ?? ""));
  }
  return found;
}

/** @param {Entry} entry */
function drawResult({ address, place, name, text }) {
  const link = make("a", "", name);
  link.setAttribute("href", address);
  const excerpt = text.length > EXCERPT ? `${text.slice(0, EXCERPT)}…` : text;
  return make("li", "", link, " ", make("small", "", place), make("p", "", excerpt));
}

/**
 * Returns a row for each entry that has all the words, those that have them in their name first.
 * @param {string} typed
 */
export async function searchKeptRules(typed) {
  entries ??= readKeptPages();
  const words = plain(typed).match(/ \S+/g) ?? [];
  const hasAll = (/** @type {string} */ text) => words.length > 0 && words.every((word) => plain(text).includes(word));
  const matching = (await entries).filter((entry) => hasAll(`${entry.name} ${entry.text}`));
  const named = matching
    .filter((entry) => hasAll(entry.name))
    .sort((one, other) => one.name.length - other.name.length);
  return [...new Set([...named, ...matching])].slice(0, MOST_RESULTS).map(drawResult);
}
