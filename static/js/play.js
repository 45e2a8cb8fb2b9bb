// Sends taps one at a time, in order, each with a one-use key. Until it is answered, a tap waits in localStorage and
// only moves its own counter. This script knows no rule: all that follows from a tap comes from the server, and what
// may follow is marked as stale until it has. A part says which dials it follows by how their names begin, or by `*`.
"use strict";

const POLL = 3000;
const PATIENCE = 10000;
// A tap that has waited this long no longer passes for answered.
const GRACE = 800;
const DOUBLE_TAP = 500;
const POSTPONEMENTS = [429, 503];
const BOARD = `${location.pathname}board/`;
const STORE = `muster-taps:${location.pathname}`;

const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const version = (board = byId("board")) => Number(board.dataset.version);
let memory = [];
let stored = true;
let busy = false;
let trouble = "";
let refusals = [];
let latest = {};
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

const undone = (key) => waiting().some(({ move }) => move === `undo:${key}`);
const savedTaps = () => JSON.parse(byId("board").dataset.undoable ?? "[]");
// The waiting moves that no waiting undo takes back.
const standing = () => waiting().filter(({ move, key }) => !move.startsWith("undo") && !undone(key));
const toUndo = () => standing().at(-1) ?? savedTaps().find(({ key }) => !undone(key));

// What the board has yet to hear of: saved taps that are being undone, then new ones.
function pendingMoves() {
  const reversals = savedTaps().filter(({ key }) => undone(key)).flatMap(({ before }) => Object.entries(before));
  return [...reversals.map(([dial, value]) => `${dial}:to:${value}`), ...standing().map(({ move }) => move)];
}

function moved(value, move) {
  const [, how, amount] = move.split(":");
  return Number(amount) + (how === "by" ? value : 0);
}

function paintDial(dial, moves, behind) {
  const { dial: name, value, least, most } = dial.dataset;
  const own = moves.filter((move) => move.startsWith(`${name}:`));
  const within = (number) => Math.min(Math.max(number, least), most);
  const now = own.reduce((sum, move) => within(moved(sum, move)), Number(value));
  dial.classList.toggle("unsent", own.length > 0 && behind);
  dial.classList.toggle("none-left", now === 0);
  for (const figure of dial.querySelectorAll("[data-shows]")) figure.textContent = now;
  for (const button of dial.querySelectorAll("[data-move]")) {
    if (button.dataset.step) button.dataset.move = `${name}:to:${now + Number(button.dataset.step)}`;
    const next = moved(now, button.dataset.move);
    button.ariaDisabled = next !== within(next);
    if (button.ariaPressed) button.ariaPressed = next === now;
  }
  if (dial.matches("select")) dial.selectedIndex = Math.max([...dial.options].findIndex((o) => o.value === `${now}`), 0);
  if (dial.matches("[aria-pressed]")) {
    dial.ariaPressed = now === 1;
    dial.dataset.move = `${name}:to:${1 - now}`;
  }
}

function paintStale(moves) {
  for (const part of all("[data-follows]")) {
    const starts = part.dataset.follows.split(" ").filter(Boolean);
    part.classList.toggle("stale", starts.some((start) => moves.some((move) => start === "*" || move.startsWith(start))));
  }
  const { text, pattern } = byId("tally").dataset;
  const counted = all("[data-counted].none-left").length;
  byId("tally").textContent = moves.length ? pattern.replace("#", counted) : text;
  byId("alerts").hidden = moves.length > 0;
  if (!byId("backlog")) return;
  byId("backlog").hidden = !moves.length;
  // A line that says from what count it applies stands in for the alerts.
  const due = document.querySelector("[data-due-from]");
  byId("due").textContent = due?.textContent ?? "";
  byId("due").hidden = !(moves.length && due && counted >= due.dataset.dueFrom);
  const rows = waiting().map(({ label }) => Object.assign(document.createElement("li"), { textContent: label ?? "…" }));
  byId("unsent-taps").replaceChildren(...rows);
}

function paint() {
  const moves = pendingMoves();
  const count = waiting().length;
  const behind = count > 0 && (trouble !== "" || Date.now() - (waiting()[0].at ?? 0) >= GRACE);
  for (const dial of all("[data-dial]")) paintDial(dial, moves, behind);
  paintStale(behind ? moves : []);
  if (byId("undo")) byId("undo").ariaDisabled = !toUndo() && (savedTaps().at(-1)?.first ?? true);
  const words = byId("sync").dataset;
  const parts = [words[trouble], count && `${words.unsent} ${count}`].filter(Boolean);
  byId("sync").textContent = parts.join(" · ") || words.saved;
  byId("refusal").textContent = refusals.join("\n");
  byId("refusal").hidden = !refusals.length;
  document.documentElement.classList.toggle("out-of-touch", trouble !== "");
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
  // A tap whose answer was lost may be on this board already.
  keep(waiting().filter(({ key }) => !savedTaps().some((saved) => saved.key === key)));
}

function postponed(html) {
  const cause = new DOMParser().parseFromString(html, "text/html").getElementById("problem");
  byId("sync").dataset.postponed = cause?.textContent;
  return cause ? "postponed" : "offline";
}

// A refusal that comes late names its tap. The undo of a tap that never counted has nothing left to do.
function refused({ key, label, at }, cause) {
  if (undone(key)) keep(waiting().filter(({ move }) => move !== `undo:${key}`));
  else refusals.push(label && Date.now() - at >= GRACE ? `${label} — ${cause}` : cause);
}

// Sends a tap, or with none asks for news. Returns what went wrong, if anything.
async function exchange(tap) {
  const signal = AbortSignal.timeout(PATIENCE);
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
  const body = tap && new URLSearchParams({ key: tap.key, move: tap.move, csrfmiddlewaretoken });
  const response = await (tap
    ? fetch(BOARD, { method: "POST", headers: { "HX-Request": "true" }, body, signal })
    : fetch(`${BOARD}?since=${version()}`, { signal }));
  if (response.status === 200) show(await response.text());
  else if (response.status === 422) refused(tap, await response.text());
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

// A control in a player's words: whose it is, and what it says.
function labelOf(control, detail = "") {
  const copy = control.cloneNode(true);
  for (const figure of copy.querySelectorAll("[data-shows], .figure, span:has(> [data-shows]), small, select")) figure.remove();
  const said = `${control.ariaLabel ?? copy.textContent} ${detail}`.replace(/\s+/g, " ").replace(/[ ,]*,/g, ",").trim();
  const whose = control.closest("[data-whose]")?.dataset.whose;
  return whose ? `${whose} · ${said}` : said;
}

function refuse(cause) {
  refusals = [byId("refusal").dataset[cause]];
  paint();
}

function tap(move, label) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  keep([...waiting(), { key, move, label, at: Date.now() }]);
  refusals = [];
  paint();
  sync();
  setTimeout(paint, GRACE + 20);
  return key;
}

// An undo names its tap, so it takes back just what the page showed it taking back.
function undo(button) {
  const last = toUndo();
  if (last) tap(`undo:${last.key}`, labelOf(button));
  else refuse(button.ariaDisabled === "true" ? "nothing" : "tooOld");
}

function press(button) {
  const { move, step } = button.dataset;
  if (move === "undo") return undo(button);
  // Two quick taps count twice on a plain counter. On any other control, the second is a slip.
  const spent = button.ariaDisabled === "true";
  const single = spent || step || button.matches("[data-dial], [data-once]");
  // Some give way to another under the finger.
  const same = latest.button === button || (latest.shifts && "shifts" in button.dataset);
  if ((single || latest.shifts) && same && Date.now() - latest.at < DOUBLE_TAP) return;
  latest = { button, at: Date.now(), shifts: "shifts" in button.dataset };
  if (spent) refuse("limit");
  else if ("once" in button.dataset && standing().some((other) => other.move === move)) refuse("repeated");
  else tap(move, labelOf(button));
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-move]");
  // A true double tap on a unit or a man is one loss.
  if (button && !(detail > 1 && button.matches(".lose, .life > *"))) press(button);
});
document.addEventListener("change", ({ target }) => {
  if (target.dataset.dial) tap(`${target.dataset.dial}:to:${target.value}`, labelOf(target.labels[0], target.selectedOptions[0].text));
});
// An amount is typed in a small form, whose buttons hold the move up to its figure.
document.addEventListener("submit", (event) => {
  const field = event.target.elements.amount;
  if (!field) return;
  event.preventDefault();
  const key = tap(event.submitter.value + field.valueAsNumber, labelOf(event.submitter, field.value));
  typed = { field, amount: field.value, key };
  field.value = "";
});
// The page and a man's sheet end where the dock begins.
new ResizeObserver(([{ target }]) => document.documentElement.style.setProperty("--dock", `${target.offsetHeight}px`)).observe(byId("dock"));
addEventListener("online", sync);
addEventListener("beforeunload", (event) => !stored && memory.length && event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden || sync());
setInterval(() => (!document.hidden || waiting().length) && sync(), POLL);

// The odds page answers for every man and counter, so one copy serves the whole game.
const odds = byId("to-odds") && { path: byId("to-odds").pathname, language: document.documentElement.lang };
if (odds) navigator.serviceWorker?.ready.then(({ active }) => active.postMessage(odds));

paint();
// A page kept for offline use is older than the last board kept with it.
exchange().catch(() => {}).then(paint).then(sync);
