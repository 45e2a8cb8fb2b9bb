// Tells the service worker what to keep. Browsers allow one only over HTTPS or on localhost.
import { all, closest, first, maybe, root, sayUnreached } from "../common/dom.js";
import { onChange, taps } from "../outbox/outbox.js";

const RECENT_LISTS = 5;
// What only serves with no network lets the page itself come first.
const QUIET_MOMENT = 2000;

/** @param {Record<string, string | boolean | undefined>} message */
async function tellWorker(message) {
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ ...message, language: root.lang });
}

/**
 * Has a list's pages fetched again, since it has changed.
 * @param {string} editor The path of its editor.
 */
export function keepListAgain(editor) {
  if (navigator.serviceWorker) tellWorker({ list: editor.replace(/edit\/$/, ""), changed: true });
}

/** Has a list's pages kept again whenever one of its taps is saved. */
function keepSavedLists() {
  let lastSeen = Date.now();
  onChange(() => {
    const saved = taps().filter((tap) => tap.subject.startsWith("list:") && (tap.answered ?? 0) > lastSeen);
    lastSeen = Math.max(lastSeen, ...saved.map((tap) => tap.answered ?? 0));
    for (const address of new Set(saved.map((tap) => tap.address))) keepListAgain(address);
  });
}

/**
 * With no service worker, a link that is followed with no network would end on the browser's error page.
 * @param {MouseEvent} event
 */
function stayIfCutOff(event) {
  const link = closest(event.target, "a[href]:not([href^='#'], [data-open])");
  if (!link || navigator.serviceWorker?.controller || root.dataset.saving !== "offline") return;
  event.preventDefault();
  event.stopPropagation();
  sayUnreached();
}

export function startKeeping() {
  document.addEventListener("click", stayIfCutOff, { capture: true });
  for (const notice of all("[data-plain-http]")) notice.hidden = isSecureContext;
  if ("kept" in root.dataset) maybe("kept")?.removeAttribute("hidden");
  if (!navigator.serviceWorker) return;
  keepSavedLists();
  if ("kept" in root.dataset) return;
  navigator.serviceWorker.register(root.dataset.worker ?? "").catch(() => {});

  const lists = all("[data-keep-list]").slice(0, RECENT_LISTS);
  for (const list of lists) tellWorker({ list: list.dataset.keepList, isOpen: list.id === "editor" });
  // The worker has not seen a page that loaded before it did. A game is one that the player will come back to.
  if (!navigator.serviceWorker.controller || maybe("game")) tellWorker({ path: location.pathname });
  for (const link of all("[data-keep-page]")) tellWorker({ path: /** @type {HTMLAnchorElement} */ (link).pathname });
  const rules = first("[data-keep-rules]")?.dataset.keepRules;
  if (rules) setTimeout(() => tellWorker({ rules }), QUIET_MOMENT);
}
