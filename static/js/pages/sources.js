// The "Show sources" switch, which this device remembers. A page may hold several, and they move together.
import { all, closest, root } from "../common/dom.js";

const STORE = "muster-sources";
const SWITCH = "[data-sources]";

function draw() {
  const isOn = localStorage.getItem(STORE) !== null;
  root.classList.toggle("with-sources", isOn);
  for (const box of all(SWITCH)) /** @type {HTMLInputElement} */ (box).checked = isOn;
}

/** @param {Event} event */
function remember(event) {
  const box = /** @type {HTMLInputElement | null} */ (closest(event.target, SWITCH));
  if (!box) return;
  // The form around the switch must not take it for an edit.
  event.stopPropagation();
  if (box.checked) localStorage.setItem(STORE, "1");
  else localStorage.removeItem(STORE);
  draw();
}

export function startSourcesSwitch() {
  draw();
  for (const type of ["input", "change"]) addEventListener(type, remember, { capture: true });
  addEventListener("storage", ({ key }) => key === STORE && draw());
  // A switch in a popover or a menu may have come from the server since, unticked.
  addEventListener("toggle", draw, { capture: true });
}
