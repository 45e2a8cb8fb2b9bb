// Puts the editor's taps in the outbox, and keeps the screen equal to the newest saved list plus what waits.
import { afterPaint, byId, closest, first, isClosed, maybe, root, say, sayUnreached, wordsOf } from "../common/dom.js";
import * as outbox from "../outbox/outbox.js";
import { ask } from "../outbox/requests.js";
import { keepListAgain } from "../pages/keeping.js";
import { effectOfButton, effectOfField, labelOf } from "./effects.js";
import {
  focusPanel,
  keepChoiceInPlace,
  openedKey,
  openRow,
  panelFor,
  rememberPanel,
  shownParts,
  showPanel,
} from "./panels.js";
import * as pending from "./pending.js";
import { followReissue, redraw } from "./redraw.js";
import { noteRedraw } from "./slips.js";
import { drawStatus } from "./status.js";

/** @typedef {import("../outbox/requests.js").Answer} Answer */

const RETRY = 3000;
const SUBJECT = byId("editor").dataset.subject ?? "";

/**
 * The panel that the player last asked for, until the server has drawn it.
 * @type {string | null}
 */
let wanted = null;
/**
 * What he last pressed, which must stay in place when the answer comes.
 * @type {HTMLElement | null}
 */
let lastControl = null;
// The page comes without the panels that are not open, and may be the service worker's copy.
let needsRefresh = true;
let isCopy = "fromCache" in root.dataset;
let isRefreshing = false;
/**
 * The answer to the last refresh, if that failed.
 * @type {Answer | null}
 */
let failure = null;
let redraws = 0;

const shownRevision = () => Number(byId("workbench").dataset.revision);
const tapsToDraw = () => outbox.missingFrom(SUBJECT, shownRevision());
const panelToAskFor = () => wanted ?? openedKey();
// A row that is being counted shows its old panel meanwhile.
const isWantedMissing = () => Boolean(wanted && !panelFor(wanted) && !openRow()?.closest(".recounted"));

export const hasWaitingTaps = () => outbox.waiting(SUBJECT).length > 0;
export const isCutOff = () => Boolean(outbox.troubleOf(SUBJECT));

function draw() {
  if (isClosed()) return;
  const trouble = outbox.troubleOf(SUBJECT);
  // A panel that only the server can draw must not spring open minutes later.
  if (trouble && isWantedMissing()) wanted = openedKey();
  pending.draw(tapsToDraw(), outbox.refused(SUBJECT), Boolean(trouble ?? failure));
  byId("editor").classList.toggle("unconfirmed", isCopy);
  if (lastControl || byId("announcer").textContent) say(byId("announcer"), wordsOf(byId("score")));
  drawStatus(SUBJECT, isRefreshing || needsRefresh, failure);
}

/**
 * Returns what to ask the server for, and what to do with its answer.
 * @param {boolean} onePanel
 * @returns {Required<import("../outbox/outbox.js").Wishes>}
 */
function prepareRequest(onePanel) {
  const [open, redrawsBefore] = [panelToAskFor(), redraws];
  /** @param {Answer} answer */
  function receive(answer) {
    if (!answer.html || isClosed()) return;
    followReissue(answer.url);
    failure = null;
    // The answer leaves out the parts that were showing when it was asked for. And while taps wait, nothing moves.
    needsRefresh = redraws !== redrawsBefore || hasWaitingTaps();
    if (needsRefresh) return;
    const hasMovedOn = open !== panelToAskFor();
    pending.erase();
    redraw(answer.html, lastControl, hasMovedOn);
    redraws++;
    noteRedraw();
    needsRefresh = hasMovedOn;
    isCopy = false;
    if (!hasMovedOn) [wanted, lastControl] = [null, null];
  }
  return { fields: { open }, headers: { "X-Parts": shownParts(), ...(onePanel && { "X-One-Panel": "1" }) }, receive };
}

/** Asks for the list as it is now, if the page may be behind and no tap is about to bring it. */
async function refresh() {
  if (isRefreshing || isClosed() || hasWaitingTaps() || !(needsRefresh || tapsToDraw().length)) return;
  [isRefreshing, needsRefresh] = [true, false];
  const known = outbox.taps(SUBJECT);
  const { fields, headers, receive } = prepareRequest(false);
  const answer = await ask(`${location.pathname}?${new URLSearchParams(fields)}`, headers);
  if (answer.outcome === "done") {
    // It may have been changed on another device.
    if (!isClosed() && answer.version !== shownRevision()) keepListAgain(location.pathname);
    receive(answer);
    // The host has restored a backup, and these are no longer saved.
    const lost = known.filter((tap) => (tap.saved ?? 0) > answer.version);
    if (lost.length) outbox.forget(lost);
  } else {
    [failure, needsRefresh] = [answer, true];
    if (isWantedMissing()) {
      wanted = openedKey();
      sayUnreached();
    }
  }
  isRefreshing = false;
  if (!failure) refresh();
  draw();
}

function refreshNow() {
  needsRefresh = true;
  refresh();
  draw();
}

/** @param {string} key @param {HTMLElement | null} control */
function turnTo(key, control) {
  const opener = first(`.recounted .opener[data-open="${CSS.escape(key)}"]`);
  wanted = opener?.dataset.openAfterCounting ?? key;
  pending.erase();
  if (!showPanel(key)) return;
  focusPanel(control);
  afterPaint(rememberPanel);
}

/** @param {string} key @param {HTMLElement | null} control */
export function openPanel(key, control = null) {
  if (key && !panelFor(key) && isCutOff()) return sayUnreached();
  turnTo(key, control);
  lastControl = byId("side").contains(control) || control?.matches(".opener") ? null : control;
  needsRefresh = true;
  draw();
  afterPaint(refresh);
}

/** @param {Record<string, string>} fields @param {import("./effects.js").Effect} effect @param {string} label */
function add(fields, effect, label) {
  const title = byId("workbench").dataset.title?.replace(/ · Muster$/, "") ?? "";
  const draft = { subject: SUBJECT, title, label, address: location.pathname, effect };
  const follows = tapsToDraw().at(-1);
  // The service worker's copy may be older than the page on which the tap before was made.
  const base = Math.max(shownRevision(), Number(follows?.fields.base ?? 0));
  outbox.add({ ...draft, fields: { ...fields, base: String(base) } }, follows);
}

/**
 * An undo takes back the last tap that is drawn, or else the saved one whose choices it unticks.
 * @param {import("./effects.js").Effect} effect
 * @returns {Record<string, string>}
 */
function aimUndo(effect) {
  const drawn = pending.standing(tapsToDraw());
  const last = drawn.at(-1);
  if (last && last.fields.op !== "undo") return { undoes: last.key };
  const saved = last
    ? undefined
    : outbox.taps(SUBJECT).find(({ key }) => key === byId("workbench").dataset.lastKey)?.effect;
  if (saved?.presses) {
    effect.panel = saved.panel;
    effect.presses = Object.fromEntries(Object.entries(saved.presses).map(([id, isTicked]) => [id, !isTicked]));
  }
  return {};
}

/** @param {string} op @param {HTMLElement} control */
export function sendEdit(op, control) {
  const effect = effectOfButton(control);
  const label = labelOf(control, effect);
  // A panel's verdicts are those of the list as it was when the server last drew that panel as the open one.
  if (isCopy || (wanted !== null && closest(control, ".pane"))) effect.verdict = undefined;
  const fields = op === "undo" ? aimUndo(effect) : {};
  // The button says what one step from the saved list does. Only the server knows where a further one leads.
  if (["undo", "redo"].includes(op) && !fields.undoes && pending.standing(tapsToDraw()).length) {
    if (isCutOff()) return sayUnreached();
    effect.cost = 0;
  }
  let { then } = control.dataset;
  // The next empty opening may have been filled by a tap that waits.
  if (then && first(`.well.pending[data-open="${CSS.escape(then)}"]`)) then = "";
  const { top } = control.getBoundingClientRect();
  if (then !== undefined && then !== openedKey()) turnTo(then, control);
  if (then && effect.presses) {
    keepChoiceInPlace(control.id, top);
    // The row has been split, so the panel of those who are left is needed too.
    needsRefresh = true;
  }
  lastControl = control;
  add({ ...fields, op }, effect, label);
}

/**
 * Notes what is typed in a field now, and returns what saves it.
 * @param {HTMLInputElement} field
 */
export function prepareTyped(field) {
  const effect = effectOfField(field);
  const [fields, label] = [{ [field.name]: field.value }, labelOf(field, effect)];
  return () => {
    lastControl = field;
    add(fields, effect, label);
  };
}

export function dismissRefusals() {
  failure = failure && { ...failure, cause: "" };
  const refusals = outbox.refused(SUBJECT);
  needsRefresh ||= refusals.length > 0;
  outbox.forget(refusals);
}

/** @param {import("../outbox/outbox.js").Tap} tap */
function wishesFor(tap) {
  if (tap.subject !== SUBJECT || outbox.waiting(SUBJECT).length > 1) return null;
  // A purchase changes its own panel. The others are brought up to date when the player turns to another.
  const isPurchase = Boolean(
    tap.effect?.fills || (tap.effect?.presses && !tap.effect.changesAll && maybe("pane-title")?.closest(".of-a-man")),
  );
  const isCurrent = !needsRefresh && !isRefreshing && tapsToDraw().length === 1;
  return prepareRequest(isPurchase && isCurrent && Boolean(openedKey()) && panelToAskFor() === openedKey());
}

export function startSaving() {
  // A tap whose answer was lost may be in this page already.
  const held = byId("editor").dataset.keys?.split(" ") ?? [];
  for (const tap of outbox.waiting(SUBJECT)) if (held.includes(tap.key)) outbox.settle(tap, { saved: shownRevision() });
  // The service worker has one copy of the editor, whichever panel its address names.
  const named = new URLSearchParams(location.search).get("open");
  if (isCopy && named !== null) turnTo(named, null);
  // An empty list opens on its recruits, which come last in the page.
  if (openedKey()) maybe("pane-title")?.focus({ preventScroll: true });
  outbox.onSending(wishesFor);
  outbox.onChange(() => {
    refresh();
    draw();
  });
  addEventListener("online", refreshNow);
  document.addEventListener("visibilitychange", () => document.hidden || refreshNow());
  setInterval(() => failure?.outcome === "offline" && !document.hidden && refresh(), RETRY);
  rememberPanel();
  refreshNow();
}
