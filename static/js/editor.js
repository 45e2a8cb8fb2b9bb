// Sends the editor's form without leaving the page: one request at a time, in order, each with a one-use key.
// It knows no rule. Without it, the same form and links work by loading pages.
"use strict";

const TYPING_PAUSE = 700;
const DOUBLE_TAP = 350;
const REFUSALS = [409, 422];
const POSTPONEMENTS = [429, 503];

const byId = (id) => document.getElementById(id);
const field = (name) => byId("edit").elements[name];
const queue = [];
const afterSaving = [];
let sending = false;
let typing = null;

function setState(state) {
  document.documentElement.dataset.saving = state;
  byId("trouble").hidden = state === "saved" || state === "saving";
}

function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// A job has `values` (an edit), or `open` (what to show), and the `control` that asked for it.
function enqueue(job) {
  queue.push({ ...job, key: newKey(), time: Date.now() });
  sendNext();
}

function payload(job) {
  const csrfmiddlewaretoken = field("csrfmiddlewaretoken").value;
  return { ...job.values, key: job.key, base: field("base").value, open: job.open ?? field("open").value, csrfmiddlewaretoken };
}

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
  const shown = [...document.querySelectorAll("[data-part]")].map((part) => part.dataset.part);
  await htmx
    .ajax(job.values ? "POST" : "GET", location.pathname, {
      source: "#editor",
      target: "#workbench",
      swap: "morph",
      values: job.values ? payload(job) : { open: job.open },
      headers: { "X-Parts": shown.join(" ") },
    })
    .catch(() => {});
  sending = false;
  if (!job.answered) {
    afterSaving.length = 0;
    if (job.cause) {
      byId("cause").textContent = job.cause;
      return setState("postponed");
    }
    return setState(job.status >= 400 && job.status < 500 ? "barred" : "failed");
  }
  queue.shift();
  sendNext();
}

// Morphing keeps what the player is typing, what he has unfolded, and the parts that the server left out.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (_old, fresh) => !fresh.hasAttribute?.("data-keep");
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) => !(name === "open" && node.tagName === "DETAILS");

let before = null;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const job = queue[0];
  job.status = detail.xhr.status;
  const page = POSTPONEMENTS.includes(job.status) && new DOMParser().parseFromString(detail.serverResponse, "text/html");
  job.cause = page && page.getElementById("problem")?.textContent;
  job.answered = (job.status === 200 || REFUSALS.includes(job.status)) && detail.serverResponse.includes('id="workbench"');
  detail.shouldSwap = job.answered;
  detail.isError = !job.answered;
  Idiomorph.defaults.ignoreActiveValue = document.activeElement.matches("input, textarea");
  const anchor = byId(job.control?.dataset.return) ?? byId(job.control?.id) ?? job.control?.closest("[data-part]");
  before = { anchor: anchor?.id, top: anchor?.getBoundingClientRect().top, focus: document.activeElement };
});

document.addEventListener("htmx:afterSwap", () => {
  const { control } = queue[0];
  const opened = field("open").value;
  const anchor = byId(control?.dataset.return) ?? byId(before.anchor);
  if (anchor && before.top !== undefined) {
    const side = anchor.closest(".side");
    const scroller = side && getComputedStyle(side).position === "sticky" ? side : window;
    scroller.scrollBy(0, anchor.getBoundingClientRect().top - before.top);
  }
  const toggle = document.querySelector("#entries [aria-expanded=true]");
  if (control?.hasAttribute("data-jump")) {
    const entry = byId(control.hash.slice(1));
    entry?.scrollIntoView();
    (entry?.querySelector("[aria-expanded=true], [data-landing]") ?? entry?.querySelector("a, button"))?.focus({ preventScroll: true });
  } else if (document.activeElement === document.body && before.focus !== document.body) {
    const heir = byId(before.focus.id) ?? anchor ?? toggle ?? byId("entries-title");
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
  if (control?.dataset.return) anchor?.scrollIntoView({ block: "nearest" });
  document.title = byId("workbench").dataset.title;
  history.replaceState(null, "", location.pathname + searchFor(opened));
  const score = byId("score").innerText;
  if (byId("announcer").textContent !== score) byId("announcer").textContent = score;
});

function searchFor(opened) {
  const search = new URLSearchParams(location.search);
  if (opened) search.set("open", opened);
  else search.delete("open");
  return search.size ? `?${search}` : "";
}

function saveTyping() {
  if (!typing) return;
  const { control, name, value, timer } = typing;
  clearTimeout(timer);
  typing = null;
  enqueue({ values: { [name]: value }, control });
}

function whenSaved(action) {
  afterSaving.push(action);
  saveTyping();
  sendNext();
}

const unsaved = () => Boolean(typing) || queue.some((job) => job.values);

function sendEdit(op, control, open) {
  saveTyping();
  const values = { op };
  for (const argument of document.querySelectorAll("[name^='with:']")) {
    if (!argument.closest("section").contains(control)) continue;
    values[argument.name] = argument.value;
    argument.value = argument.defaultValue;
  }
  enqueue({ values, control, open });
}

document.addEventListener("input", ({ target }) => {
  if (!target.name?.startsWith("set:")) return;
  if (typing?.control !== target) saveTyping();
  clearTimeout(typing?.timer);
  typing = { control: target, name: target.name, value: target.value, timer: setTimeout(saveTyping, TYPING_PAUSE) };
});
document.addEventListener("change", saveTyping);

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control.id === "retry") return sendNext();

  if (control.form?.id === "edit") {
    event.preventDefault();
    if (!control.value) return saveTyping();
    const last = queue.at(-1);
    const again = event.detail > 1 || (last?.values?.op === control.value && Date.now() - last.time < DOUBLE_TAP);
    if (!again || control.hasAttribute("data-repeats")) sendEdit(control.value, control, control.dataset.then);
  } else if (control.hasAttribute("data-open")) {
    event.preventDefault();
    saveTyping();
    if (event.detail < 2) enqueue({ open: control.dataset.open, control });
  } else if (control.getAttribute("href")?.startsWith("#")) {
    const target = byId(control.hash.slice(1));
    (target?.closest("details") ?? target?.querySelector(":scope > details"))?.setAttribute("open", "");
  } else if (unsaved() && (control.href || (control.form && control.closest("[data-after-saving]")))) {
    // A PDF, a copy or another page must hold the last change.
    event.preventDefault();
    whenSaved(() => (control.isConnected || !control.href ? control.click() : location.assign(control.href)));
  }
});

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("input, textarea")) return;
  const op = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (op) {
    event.preventDefault();
    sendEdit(op);
  }
});

addEventListener("online", sendNext);
addEventListener("beforeunload", (event) => {
  saveTyping();
  // One request on its way is finished below. More than that would be lost.
  if (queue.filter((job) => job.values).length > (sending ? 1 : 0)) event.preventDefault();
});
addEventListener("pagehide", () => {
  saveTyping();
  // Sent again in a way that outlives the page. Its key keeps it from counting twice.
  const job = queue.find((waiting) => waiting.values);
  if (job) navigator.sendBeacon(location.pathname, new URLSearchParams(payload(job)));
});
document.addEventListener("visibilitychange", saveTyping);

setState("saved");
