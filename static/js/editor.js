// Sends the editor's form without leaving the page: one request at a time, in order, each with a one-use key.
// It knows no rule. Without it, the same form and links work by loading pages.
"use strict";

const TYPING_PAUSE = 700;
const DOUBLE_TAP = 350;
// Counting men up takes quick taps, so only a double click's own pace is taken for a slip.
const DOUBLE_CLICK = 170;
const OVERSHOOT = 1200;
// Too short to read a panel that has just opened.
const UNREAD = 700;
const REFUSALS = [409, 422];
const POSTPONEMENTS = [429, 503];

const field = (name) => byId("edit").elements[name];
const queue = [];
const afterSaving = [];
// By a field's id, what was typed in it and refused.
const refused = new Map();
let sending = false;
let typing = null;
let lastTap = {};
// The panel that the player last asked for, until the server has shown it.
let wanted = null;
let missedAnswer = false;

function setState(state) {
  document.documentElement.dataset.saving = state;
  byId("trouble").hidden = state === "saved" || state === "saving";
}

function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// A job has `values` if it is an edit, and the `control` that asked for it. Any other only asks for the open panel,
// which the next job would bring anyway.
function enqueue(job) {
  if (queue.length > (sending ? 1 : 0) && !queue.at(-1).values) queue.pop();
  queue.push({ ...job, key: newKey() });
  if (job.values) setState("saving");
  afterPaint(sendNext);
  if (document.hidden) sendNext();
}

function payload(job) {
  const csrfmiddlewaretoken = field("csrfmiddlewaretoken").value;
  return { ...job.values, key: job.key, base: field("base").value, open: wanted ?? openedKey(), csrfmiddlewaretoken };
}

const unsaved = () => Boolean(typing) || queue.some((job) => job.values);

async function sendNext() {
  if (sending) return;
  const job = queue[0];
  if (!job) {
    setState("saved");
    for (const action of afterSaving.splice(0)) action();
    return;
  }
  sending = true;
  setState("saving");
  job.open = wanted ?? openedKey();
  // A purchase changes its own panel. The others are brought up to date when the player turns to another.
  const onePanel = job.control?.matches(".of-a-man .choice, [data-fills]") && job.open && job.open === openedKey() && !missedAnswer;
  const shown = [...document.querySelectorAll("[data-part]")].map((part) => part.dataset.part);
  await htmx
    .ajax(job.values ? "POST" : "GET", location.pathname, {
      source: "#editor",
      target: "#workbench",
      swap: "morph",
      values: job.values ? payload(job) : { open: job.open },
      headers: { "X-Parts": shown.join(" "), ...(onePanel && { "X-One-Panel": "1" }) },
    })
    .catch(() => {});
  sending = false;
  // A panel that is showing already can do without the server's last word on it.
  if (job.answered || (!job.values && job.open === openedKey() && !isBarred(job))) {
    queue.shift();
    return sendNext();
  }
  afterSaving.length = 0;
  byId("cause").textContent = job.cause ?? "";
  setState(job.cause ? "postponed" : isBarred(job) ? "barred" : "failed");
}

const isBarred = (job) => job.status >= 400 && job.status < 500;

// Morphing keeps what the player is typing, what he has unfolded, and the parts that the server left out.
let before = null;
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) => !(name === "open" && node.tagName === "DETAILS");
Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => {
  if (fresh.hasAttribute?.("data-keep") || (old.id === "refusal" && before.keepsRefusal)) return false;
  if (fresh.hasAttribute?.("data-one-panel")) {
    const panel = fresh.firstElementChild;
    if (panel && byId(panel.id)) Idiomorph.morph(byId(panel.id), panel.cloneNode(true));
    return false;
  }
  if (!old.hasAttribute?.("data-panel")) return true;
  if (before.movedOn && !isHeld(old)) return false;
  if (!isHeld(old) && !isHeld(fresh)) return true;
  old.replaceChildren(...fresh.cloneNode(true).childNodes);
  old.dataset.part = fresh.dataset.part;
  return false;
};

const listRoot = (address) => new URL(address).pathname.replace(/edit\/$/, "");
let shownRoot = listRoot(location.href);

// If the share link was reissued elsewhere, the server has led us to the new one. The page's addresses follow.
function followReissue(answeredAt) {
  const [old, fresh] = [shownRoot, listRoot(answeredAt)];
  if (old === fresh) return;
  shownRoot = fresh;
  history.replaceState(history.state, "", location.href.replace(old, fresh));
  for (const name of ["href", "src", "action", "formaction", "data-prepare"]) {
    for (const element of document.querySelectorAll(`[${name}*="${old}"]`)) {
      element.setAttribute(name, element.getAttribute(name).replace(old, fresh));
    }
  }
  byId("share-url").defaultValue = byId("share-url").value.replace(old, fresh);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const [job, ...later] = queue;
  const answer = detail.serverResponse;
  job.status = detail.xhr.status;
  const page = POSTPONEMENTS.includes(job.status) && new DOMParser().parseFromString(answer, "text/html");
  job.cause = page ? page.getElementById("problem")?.textContent : null;
  job.answered = (job.status === 200 || REFUSALS.includes(job.status)) && answer.includes('id="workbench"');
  detail.isError = !job.answered;
  if (job.answered) followReissue(detail.xhr.responseURL);
  if (job.answered && job.field) noteField(job);
  // An answer that a later edit has overtaken would undo what that edit shows as pending.
  const overtaken = job.status === 200 && later.some((other) => other.values);
  detail.shouldSwap = job.answered && !overtaken;
  if (job.answered && overtaken && job.values) field("base").value = answer.match(/data-revision="(\d+)"/)[1];
  if (REFUSALS.includes(job.status)) for (const other of later) other.keepsRefusal = true;
  missedAnswer = !detail.shouldSwap;
  if (missedAnswer) return;

  Idiomorph.defaults.ignoreActiveValue = document.activeElement.matches("input, textarea");
  const anchor = byId(job.control?.dataset.return) ?? byId(job.control?.id) ?? job.control?.closest("[id]");
  before = {
    anchor: anchor?.id,
    top: anchor?.getBoundingClientRect().top,
    focus: document.activeElement,
    opened: openedKey(),
    row: openRow()?.id,
    movedOn: job.open !== (wanted ?? openedKey()),
    keepsRefusal: job.status === 200 && (job.keepsRefusal || refused.size > 0),
  };
  // Panels share their ids, and morphing would take one panel's elements for another's.
  const workbench = new DOMParser().parseFromString(answer.match(/<div\s+id="workbench"[^>]*>/)[0], "text/html").body.firstChild;
  if (!before.movedOn) holdAllBut(panelFor(workbench.dataset.opened));
});

function noteField(job) {
  if (job.status === 200) refused.delete(job.control.id);
  else refused.set(job.control.id, job.values[job.field]);
}

// A refused value stays in its field until it is mended or given up, and until then the page does not say "Saved".
function showRefusedFields() {
  for (const [id, value] of refused) {
    const control = byId(id);
    if (!control) continue;
    if (control !== document.activeElement) control.value = value;
    control.setAttribute("aria-invalid", "true");
    touch(control);
  }
  document.documentElement.toggleAttribute("data-refused", refused.size > 0);
}

function keepInPlace(anchor) {
  if (!anchor || before.top === undefined || !anchor.getClientRects().length) return;
  const side = anchor.closest(".side");
  const scroller = anchor.closest(".pane-body") ?? (side && getComputedStyle(side).position === "sticky" ? side : window);
  if (!anchor.closest(".dock, .status, .pane > :not(.pane-body)")) scroller.scrollBy(0, anchor.getBoundingClientRect().top - before.top);
}

document.addEventListener("htmx:afterSwap", () => {
  const { control } = queue[0];
  if (before.movedOn) showPanel(before.opened);
  else wanted = null;
  const anchor = byId(control?.dataset.return) ?? byId(before.anchor);
  if (openRow() && openedKey() !== before.opened) focusPanel();
  else if (!before.movedOn && !control?.dataset.fills) keepInPlace(anchor);
  if (openRow()?.id !== before.row) revealOpenRow();
  if (control?.hasAttribute("data-jump") && !openRow()) {
    const entry = byId(control.hash.slice(1));
    entry?.scrollIntoView();
    (entry?.querySelector("[aria-expanded=true], [data-landing]") ?? entry?.querySelector("a, button"))?.focus({ preventScroll: true });
  } else if (document.activeElement === document.body && before.focus !== document.body) {
    const toggle = document.querySelector("#entries [aria-expanded=true]");
    const heir = byId(before.focus.id) ?? anchor ?? toggle ?? byId("entries-title");
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
  // An error that appears at the foot of a panel must not cover the choice that brought it.
  if (control?.dataset.return || (control && anchor?.matches(".pane .choice") && !before.movedOn)) anchor?.scrollIntoView({ block: "nearest" });
  showRefusedFields();
  document.title = byId("workbench").dataset.title;
  rememberPanel();
  const score = byId("score").textContent.replace(/\s+/g, " ");
  if (byId("announcer").textContent !== score) byId("announcer").textContent = score;
});

function saveTyping() {
  if (!typing) return;
  const { control, name, value, timer } = typing;
  clearTimeout(timer);
  typing = null;
  enqueue({ values: { [name]: value }, field: name, control });
}

function whenSaved(action) {
  afterSaving.push(action);
  saveTyping();
  sendNext();
}

function turnTo(key, control) {
  wanted = key;
  if (!showPanel(key)) return;
  focusPanel(control);
  afterPaint(rememberPanel);
}

function openPanel(key, control) {
  saveTyping();
  turnTo(key, control);
  setState("saving");
  enqueue({ control: byId("side").contains(control) || control?.matches(".opener") ? null : control });
}

function sendEdit(op, control, then) {
  saveTyping();
  if (control) showPending(control);
  if (then !== undefined && then !== openedKey()) turnTo(then, control);
  enqueue({ values: { op }, control });
}

function isSlip(event, control) {
  const [last, now] = [lastTap, event.timeStamp];
  lastTap = { id: control.id || control.value, time: now, y: event.clientY, countsDown: control.dataset.count < 0, movesOn: Boolean(control.dataset.then) };
  const samePlace = event.detail && Math.abs(event.clientY - last.y) < 20;
  // A purchase that opens the next panel puts another purchase under the finger.
  if (last.movesOn && samePlace && control.dataset.fills && now - last.time < UNREAD) return true;
  // A row that is counted down to nobody goes, and the next one slides under the finger.
  const stillTapping = last.countsDown && samePlace && now - last.time < OVERSHOOT;
  if (stillTapping && last.id !== lastTap.id && !byId(last.id)) {
    lastTap = { ...last, time: now };
    return true;
  }
  if (control.hasAttribute("data-repeats") || control.matches("#previous, #next")) return false;
  if (control.hasAttribute("data-count")) return event.detail === 2 && now - last.time < DOUBLE_CLICK;
  // The second tap of two may land on whatever the first has opened.
  return (event.detail > 1 || (last.id === lastTap.id && sending)) && now - last.time < DOUBLE_TAP;
}

document.addEventListener("input", ({ target }) => {
  if (!target.name?.startsWith("set:")) return;
  if (typing?.control !== target) saveTyping();
  clearTimeout(typing?.timer);
  // A number is cleared in order to be retyped, so an empty one waits until the player leaves its field.
  const cleared = target.inputMode === "numeric" && !target.value.trim();
  typing = { control: target, name: target.name, value: target.value, timer: cleared ? null : setTimeout(saveTyping, TYPING_PAUSE) };
});
document.addEventListener("focusout", () => typing?.timer === null && saveTyping());
document.addEventListener("change", saveTyping);

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control.id === "retry") return sendNext();
  // The link that he is about to copy may have been reissued.
  if (control.id === "open-share") enqueue({});
  if (control.hasAttribute("data-comes-back")) control.search += `&${new URLSearchParams({ open: openedKey() })}`;
  if (control.form?.id === "edit" && control.closest("#menu")) byId("menu").hidePopover?.();

  if (control.id === "dismiss-refusal") {
    event.preventDefault();
    refused.clear();
    byId("refusal").replaceChildren();
    openPanel(openedKey());
  } else if (control.hasAttribute("data-open")) {
    event.preventDefault();
    if (!isSlip(event, control)) openPanel(control.dataset.open, control);
  } else if (control.form?.id === "edit") {
    event.preventDefault();
    if (!control.value) saveTyping();
    else if (!isSlip(event, control) && !isSpent(control)) sendEdit(control.value, control, control.dataset.then);
  } else if (control.getAttribute("href")?.startsWith("#")) {
    event.preventDefault();
    const target = byId(control.hash.slice(1));
    target.querySelector(":scope > details")?.setAttribute("open", "");
    if (openedKey() && control.closest(".status")) openPanel("");
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  } else if (unsaved() && (control.href || (control.form && control.closest("[data-after-saving]")))) {
    // A PDF, a copy or another page must hold the last change.
    event.preventDefault();
    whenSaved(() => (control.isConnected || !control.href ? control.click() : location.assign(control.href)));
  }
});

// What unfolds at the foot of a panel comes into view.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest(".pane summary")?.parentElement;
  if (fold && !fold.open) setTimeout(() => fold.scrollIntoView({ block: "nearest" }));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && openedKey() && !event.target.closest("[popover]")) return openPanel("");
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("input, textarea")) return;
  const op = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (op) {
    event.preventDefault();
    sendEdit(op);
  }
});

addEventListener("popstate", () => {
  const key = new URLSearchParams(location.search).get("open") ?? "";
  if (key !== openedKey()) openPanel(key);
  // The panel that took this entry was closed by hand, so Back goes on to the page before.
  else if (!history.state?.panel) history.back();
});
addEventListener("online", sendNext);
addEventListener("beforeunload", (event) => {
  saveTyping();
  // One request is finished below. More than that would be lost.
  if (queue.filter((job) => job.values).length > 1) event.preventDefault();
});
addEventListener("pagehide", () => {
  saveTyping();
  // Sent again in a way that outlives the page. Its key keeps it from counting twice.
  const job = queue.find((waiting) => waiting.values);
  if (job) navigator.sendBeacon(location.pathname, new URLSearchParams(payload(job)));
});
document.addEventListener("visibilitychange", saveTyping);

setState("saved");
rememberPanel();
