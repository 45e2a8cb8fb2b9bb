// Sends a tap on a line and morphs the answer into the page, so that what was tapped stays under the finger.

import { byId, closest, first, maybe, parse, sayUnreached } from "../common/dom.js";
import { fields, form, remember, text } from "./form.js";

// Each tap builds on the answer to the one before, so they are sent one at a time.
let queue = Promise.resolve();
let waiting = 0;

/** @param {string} tap */
async function send(tap) {
  const body = new FormData(form);
  body.set("tap", tap);
  body.delete("file");
  const response = await fetch(form.action, { method: "POST", body, headers: { "X-Script": "1" } });
  return parse(await response.text());
}

/** @param {Document} fresh */
function redraw(fresh) {
  // A line that is open stays open, or those below it would move.
  /** @param {string} name @param {Element} _element @param {string} change */
  const beforeAttributeUpdated = (name, _element, change) => !(name === "open" && change === "remove");
  for (const id of ["understood", "imported-sheet"]) {
    Idiomorph.morph(byId(id), /** @type {Element} */ (fresh.getElementById(id)), {
      callbacks: { beforeAttributeUpdated },
    });
  }
  for (const field of fields) field.value = /** @type {HTMLInputElement} */ (fresh.getElementById(field.id)).value;
}

/**
 * Redraws the page around a control. If the control goes, its line keeps its place and takes the focus.
 * @param {HTMLElement} control
 * @param {Document} fresh
 */
function redrawAround(control, fresh) {
  const summary = first("summary", closest(control, "li"));
  const anchorId = [control.id, summary?.id].find((id) => id && fresh.getElementById(id));
  const top = maybe(anchorId)?.getBoundingClientRect().top ?? 0;
  const hadFocus = document.activeElement === control;
  redraw(fresh);
  const anchor = maybe(anchorId);
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - top);
  if (hadFocus) anchor?.focus({ preventScroll: true });
}

/**
 * Sends a tap as a browser with no script would, to show a page that has no lines.
 * @param {string} tap
 */
function leaveWith(tap) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "tap", value: tap }));
  form.requestSubmit();
}

/** @param {HTMLElement} control @param {string} tap */
async function take(control, tap) {
  const sentText = text.value;
  const fresh = await send(tap);
  if (!fresh.getElementById("understood")) return leaveWith(tap);
  const latestText = text.value;
  redrawAround(control, fresh);
  if (latestText !== sentText) text.value = latestText;
  remember();
}

/** @param {number} change */
function countWaiting(change) {
  waiting += change;
  byId("understood").setAttribute("aria-busy", String(waiting > 0));
}

/** @param {HTMLButtonElement | HTMLSelectElement} control */
function enqueue(control) {
  const tap = control.value;
  countWaiting(1);
  queue = queue
    .then(() => take(control, tap))
    .catch(sayUnreached)
    .finally(() => countWaiting(-1));
}

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!(button instanceof HTMLButtonElement)) return;
  if (button.name === "tap") {
    event.preventDefault();
    enqueue(button);
  } else if (waiting) {
    event.preventDefault();
    queue.then(() => form.requestSubmit(button));
  }
});
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.name === "tap") enqueue(target);
});
