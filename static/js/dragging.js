// Drags an option to an opening. It asks the server what a tap on that option would show, and a drop sends the edit
// that a tap on the opening would send, so the two cannot disagree.
"use strict";

let dragged = null;
// Puts each opening back as it was.
const restorers = [];

async function lightUp(source) {
  const shown = [...document.querySelectorAll("#side [data-part]")].map((part) => part.dataset.part).join(" ");
  const address = `${location.pathname}?${new URLSearchParams({ open: source.dataset.hand })}`;
  const response = await fetch(address, { headers: { "HX-Request": "true", "X-Parts": shown } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (dragged !== source) return;
  for (const judged of page.querySelectorAll("[data-drop] > :is(.lit, .dim)")) {
    const well = byId(judged.id);
    if (!well) continue;
    const [look, caption] = [judged.matches(".lit") ? "lit" : "dim", well.nextElementSibling];
    well.classList.add(look);
    caption.replaceWith(judged.nextElementSibling);
    restorers.push(() => {
      well.classList.remove(look);
      well.nextElementSibling.replaceWith(caption);
    });
  }
}

function letGo() {
  dragged = null;
  for (const restore of restorers.splice(0)) restore();
}

function target(event) {
  const place = dragged && event.target.closest?.("[data-drop]");
  if (!place || place.contains(dragged)) return null;
  event.preventDefault();
  return place;
}

document.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("[data-drag]");
  // With no network nothing lights up, and a drop waits like any other edit.
  if (dragged) lightUp(dragged).catch(() => {});
});
document.addEventListener("dragenter", target);
document.addEventListener("dragover", target);
document.addEventListener("drop", (event) => {
  const place = target(event);
  if (!place) return;
  const edit = `${dragged.dataset.drag}&${place.dataset.drop}`;
  letGo();
  sendEdit(edit, place.firstElementChild);
});
document.addEventListener("dragend", letGo);
