// Drags an option to an opening. It asks the server what a tap on that option would show, and a drop sends the edit
// that a tap on the opening would send, so the two cannot disagree.
import { all, closest, maybe, parse } from "../common/dom.js";
import { ask } from "../outbox/requests.js";
import { sendEdit } from "./saving.js";

/** @type {HTMLElement | null} */
let dragged = null;
/**
 * Each puts an opening back as it was.
 * @type {(() => void)[]}
 */
const restorers = [];

/**
 * With no network nothing lights up, and a drop waits like any other edit.
 * @param {HTMLElement} source
 */
async function lightUp(source) {
  const panels = all("#side [data-part]").map((part) => part.dataset.part);
  const answer = await ask(`${location.pathname}?${new URLSearchParams({ open: source.dataset.hand ?? "" })}`, {
    "X-Parts": panels.join(" "),
  });
  if (dragged !== source) return;
  for (const judged of all("[data-drop] > :is(.lit, .dim)", parse(answer.html))) {
    const opening = maybe(judged.id);
    const [caption, verdict] = [opening?.nextElementSibling, judged.nextElementSibling];
    if (!(opening && caption && verdict)) continue;
    const look = judged.matches(".lit") ? "lit" : "dim";
    opening.classList.add(look);
    caption.replaceWith(verdict);
    restorers.push(() => {
      opening.classList.remove(look);
      verdict.replaceWith(caption);
    });
  }
}

function letGo() {
  dragged = null;
  for (const restore of restorers.splice(0)) restore();
}

/**
 * Returns the opening under the pointer, and lets it take a drop.
 * @param {DragEvent} event
 */
function acceptDrop(event) {
  const place = dragged && closest(event.target, "[data-drop]");
  if (!place || place.contains(dragged)) return null;
  event.preventDefault();
  return place;
}

document.addEventListener("dragstart", (event) => {
  dragged = closest(event.target, "[data-drag]");
  if (dragged) lightUp(dragged);
});
document.addEventListener("dragenter", acceptDrop);
document.addEventListener("dragover", acceptDrop);
document.addEventListener("drop", (event) => {
  const place = acceptDrop(event);
  if (!place) return;
  const edit = `${dragged?.dataset.drag}&${place.dataset.drop}`;
  letGo();
  sendEdit(edit, /** @type {HTMLElement} */ (place.firstElementChild));
});
document.addEventListener("dragend", letGo);
