// Drags an option into an opening. The page says which openings take it, and holds both halves of the edit.
"use strict";

let dragged = null;

document.addEventListener("dragstart", (event) => {
  const source = event.target.closest?.("[data-drag]");
  if (!source) return;
  dragged = source.dataset.drag;
  for (const opening of document.querySelectorAll("[data-drop]")) {
    const takes = opening.dataset.takes.split(" ").includes(source.dataset.option);
    if (opening !== source) opening.classList.add(takes ? "lit" : "dim");
  }
});

function landing(event) {
  const opening = dragged && event.target.closest?.("[data-drop].lit");
  if (opening) event.preventDefault();
  return opening;
}

document.addEventListener("dragenter", landing);
document.addEventListener("dragover", landing);
document.addEventListener("drop", (event) => {
  const opening = landing(event);
  if (opening) sendEdit(`${dragged}&${opening.dataset.drop}`, opening, "");
});
document.addEventListener("dragend", () => {
  dragged = null;
  for (const opening of document.querySelectorAll("[data-drop]")) opening.classList.remove("lit", "dim");
});
