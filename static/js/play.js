// Sends taps one at a time, in order, each with a one-use key. Until it is answered, a tap waits in localStorage and
// only moves its own counter. This script knows no rule: all that follows from a tap comes from the server.
"use strict";

const POLL = 3000;
const PATIENCE = 10000;
const POSTPONEMENTS = [429, 503];
const BOARD = `${location.pathname}board/`;
const STORE = `muster-taps:${location.pathname}`;

const byId = (id) => document.getElementById(id);
const version = (board = byId("board")) => Number(board.dataset.version);
let memory = [];
let stored = true;
let busy = false;
let trouble = "";
let refusal = "";
// The last amount typed, which goes back in its field if it is refused.
let typed = {};

// Read afresh each time, since another tab may hold the same game.
function waiting() {
  try {
    if (stored) memory = JSON.parse(localStorage.getItem(STORE)) ?? [];
  } catch {
    stored = false;
  }
  return memory;
}

function keep(taps) {
  memory = taps;
  try {
    if (taps.length) localStorage.setItem(STORE, JSON.stringify(taps));
    else localStorage.removeItem(STORE);
  } catch {
    stored = false;
  }
}

// The waiting moves that no waiting undo takes back.
function standing() {
  const taps = waiting();
  return taps.filter(({ move, key }) => !move.startsWith("undo") && !taps.some((tap) => tap.move === `undo:${key}`));
}

function moved(value, move) {
  const [, how, amount] = move.split(":");
  return Number(amount) + (how === "by" ? value : 0);
}

function paintDial(dial, taps) {
  const { dial: name, value, least, most } = dial.dataset;
  const own = taps.filter(({ move }) => move.startsWith(`${name}:`));
  const within = (number) => Math.min(Math.max(number, least), most);
  const now = own.reduce((sum, { move }) => within(moved(sum, move)), Number(value));
  dial.classList.toggle("unsent", own.length > 0 && trouble !== "");
  dial.classList.toggle("none-left", now === 0);
  for (const figure of dial.querySelectorAll("[data-shows]")) figure.textContent = now;
  for (const button of dial.querySelectorAll("[data-move]")) {
    const next = moved(now, button.dataset.move);
    button.ariaDisabled = next !== within(next);
  }
  if (dial.matches("select")) dial.selectedIndex = Math.max([...dial.options].findIndex((o) => o.value === `${now}`), 0);
  if (dial.matches("[aria-pressed]")) {
    dial.ariaPressed = now === 1;
    dial.dataset.move = `${name}:to:${1 - now}`;
  }
}

function paint() {
  const taps = standing();
  const count = waiting().length;
  for (const dial of document.querySelectorAll("[data-dial]")) paintDial(dial, taps);
  if (byId("undo")) byId("undo").ariaDisabled = !taps.length && !byId("undo").hasAttribute("data-can");
  const words = byId("sync").dataset;
  const parts = [words[trouble], count && `${words.unsent} ${count}`].filter(Boolean);
  byId("sync").textContent = parts.join(" · ") || words.saved;
  byId("refusal").textContent = refusal;
  byId("refusal").hidden = !refusal;
  document.documentElement.dataset.saving = trouble || (count ? "saving" : "saved");
}

function show(html) {
  const board = new DOMParser().parseFromString(html, "text/html").getElementById("board");
  // A hall's Wi-Fi may answer with its own sign-in page.
  if (!board) throw new Error("not a board");
  if (version(board) <= version()) return;
  // What the player has opened, or is typing, is his.
  const beforeAttributeUpdated = (name, { tagName }) => name !== { DETAILS: "open", INPUT: "value" }[tagName];
  Idiomorph.morph(byId("board"), board, { callbacks: { beforeAttributeUpdated } });
}

function postponed(html) {
  const cause = new DOMParser().parseFromString(html, "text/html").getElementById("problem");
  byId("sync").dataset.postponed = cause?.textContent;
  return cause ? "postponed" : "offline";
}

// Sends a tap, or with none asks for news. Returns what went wrong, if anything.
async function exchange(tap) {
  const signal = AbortSignal.timeout(PATIENCE);
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
  const response = await (tap
    ? fetch(BOARD, { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams({ ...tap, csrfmiddlewaretoken }), signal })
    : fetch(`${BOARD}?since=${version()}`, { signal }));
  if (response.status === 200) show(await response.text());
  else if (response.status === 422) refusal = await response.text();
  else if (POSTPONEMENTS.includes(response.status)) return postponed(await response.text());
  else if (response.status !== 204) return response.status < 500 ? "barred" : "offline";
  if (response.status === 422 && tap && tap.key === typed.key) typed.field.value ||= typed.amount;
  if (tap) keep(waiting().filter(({ key }) => key !== tap.key));
  return response.headers.has("X-Kept") ? "offline" : "";
}

async function sync() {
  if (busy) return;
  busy = true;
  do {
    trouble = await exchange(waiting()[0]).catch(() => "offline");
    paint();
  } while (!trouble && waiting().length);
  if (!trouble) byId("kept").hidden = true;
  busy = false;
}

function tap(move) {
  const last = standing().at(-1);
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  keep([...waiting(), { key, move: move === "undo" && last ? `undo:${last.key}` : move }]);
  refusal = "";
  paint();
  sync();
  return key;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-move]");
  if (button && button.ariaDisabled !== "true") tap(button.dataset.move);
});
document.addEventListener("change", ({ target }) => target.dataset.dial && tap(`${target.dataset.dial}:to:${target.value}`));
// An amount is typed in a small form, whose buttons hold the move up to its figure.
document.addEventListener("submit", (event) => {
  const field = event.target.elements.amount;
  if (!field) return;
  event.preventDefault();
  typed = { field, amount: field.value, key: tap(event.submitter.value + field.valueAsNumber) };
  field.value = "";
});
addEventListener("online", sync);
addEventListener("beforeunload", (event) => !stored && memory.length && event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden || sync());
setInterval(() => (!document.hidden || waiting().length) && sync(), POLL);

paint();
// A page kept for offline use is older than the last board kept with it.
exchange().catch(() => {}).then(paint).then(sync);
