// Opens and closes the editor's panels from what the page already holds. The server draws each one, live or inside
// a <template>, and brings it up to date afterwards.
"use strict";

const byId = (id) => document.getElementById(id);
const openedKey = () => byId("workbench").dataset.opened;
const panels = () => [...document.querySelectorAll("[data-panel]")];
const openRow = () => document.querySelector(".opener[aria-expanded=true]");
const isHeld = (panel) => panel.firstElementChild?.tagName === "TEMPLATE";
// For whatever a tap's effect need not wait for.
const afterPaint = (action) => requestAnimationFrame(() => setTimeout(action));

// A part that the script has touched is no longer what the server sent, and must be sent again.
function touch(element) {
  element.closest("[data-part]")?.removeAttribute("data-part");
}

function hold(panel) {
  const template = document.createElement("template");
  template.content.append(...panel.childNodes);
  panel.append(template);
  touch(panel);
}

function bringOut(panel) {
  panel.replaceChildren(panel.firstElementChild.content);
  touch(panel);
}

const panelFor = (key) => panels().find((panel) => (key ? panel.dataset.panel === key : "resting" in panel.dataset));

function holdAllBut(...kept) {
  for (const panel of panels()) if (!kept.includes(panel) && !isHeld(panel)) hold(panel);
}

// Returns false, and changes nothing, if the page does not hold that panel.
function showPanel(key) {
  const wanted = panelFor(key);
  if (key && !wanted) return false;
  // The resting one is large and slow to put away, so the stylesheet hides it until the server's answer does that.
  holdAllBut(wanted, panelFor(""));
  if (wanted && isHeld(wanted)) bringOut(wanted);
  byId("workbench").dataset.opened = key;
  for (const opener of document.querySelectorAll(".opener")) {
    const expanded = String(opener.dataset.open === key);
    if (opener.getAttribute("aria-expanded") === expanded) continue;
    opener.setAttribute("aria-expanded", expanded);
    touch(opener);
  }
  return true;
}

let opener = null;

function focusPanel(control) {
  if (control && !byId("side").contains(control) && control.isConnected) opener = control;
  opener = openRow() ?? opener;
  const back = byId(opener?.id)?.checkVisibility?.() === false ? byId("open-menu") : byId(opener?.id);
  const heir = openedKey() ? (["previous", "next"].includes(control?.id) && byId(control.id)) || byId("pane-title") : back;
  heir?.focus({ preventScroll: true });
  revealOpenRow();
}

function revealOpenRow() {
  afterPaint(() => openRow()?.closest("[id]:not(button)").scrollIntoView({ block: "nearest" }));
}

// Back closes a panel, as it does on a phone. Opening one takes a single history entry, however many follow it.
function rememberPanel() {
  const search = new URLSearchParams(location.search);
  search.delete("then");
  search.delete("open");
  const address = () => location.pathname + (search.size ? `?${search}` : "");
  const pushes = openedKey() && !history.state?.panel && !new URLSearchParams(location.search).get("open");
  if (openedKey()) search.set("open", openedKey());
  if (pushes) history.pushState({ panel: true }, "", address());
  else history.replaceState(history.state, "", address());
}
