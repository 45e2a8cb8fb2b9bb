// Shows the search's results under its box as the player types. The server searches, unless it cannot be reached.
import { byId, first, make, root } from "../common/dom.js";
import { searchKeptRules } from "./kept_rules.js";

const PAUSE = 120;
const PATIENCE = 4000;
const form = /** @type {HTMLFormElement} */ (first("[data-finds]"));
const field = /** @type {HTMLInputElement} */ (first("[name=q]", form));
let timer = 0;
let searches = 0;

/**
 * Returns the server's results, or null if it does not answer.
 * @param {string} typed
 */
async function askServer(typed) {
  const query = new URLSearchParams({ q: typed, lang: root.lang, only: "results" });
  try {
    const response = await fetch(`${form.action}?${query}`, { signal: AbortSignal.timeout(PATIENCE) });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

async function show() {
  clearTimeout(timer);
  const turn = ++searches;
  const typed = field.value.trim();
  const html = typed ? await askServer(typed) : "";
  const kept = html === null ? await searchKeptRules(typed) : [];
  if (turn !== searches) return;
  const found = byId("found");
  byId("not-searched").hidden = html !== null;
  if (html !== null) found.innerHTML = html;
  else
    found.replaceChildren(
      kept.length ? make("ul", "results", ...kept) : make("p", "quiet", found.dataset.nothing ?? ""),
    );
  byId("found-count").textContent = first(":scope > p", found)?.textContent ?? "";
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(show, PAUSE);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  // This puts a phone's keyboard away.
  if (matchMedia("(pointer: coarse)").matches) field.blur();
  show();
});
// Back brings the words back, but not their results.
addEventListener("pageshow", () => field.value !== field.defaultValue && show());
