// Puts a game's taps in the outbox, and asks for news of the other phones.
import { all, byId, closest, first, isClosed, maybe, root, wordsOf } from "../common/dom.js";
import { forgetBoards, keepBoard } from "../outbox/boards.js";
import * as outbox from "../outbox/outbox.js";
import { ask } from "../outbox/requests.js";
import { drawBoard, keyToUndo, SUBJECT, shownVersion, standingTaps } from "./board.js";
import { drawDock, GRACE } from "./dock.js";

const POLL = 3000;
const DOUBLE_TAP = 500;
const BOARD = `${location.pathname}board/`;

/** @type {import("../outbox/requests.js").Answer | null} */
let failure = null;
let isPolling = false;
// Why the last tap was not taken.
let slip = "";
let latest = { button: /** @type {HTMLElement | null} */ (null), time: 0, shifts: false };
/**
 * The last amount typed, which goes back in its field if it is refused.
 * @type {{key: string, field: HTMLInputElement, amount: string} | null}
 */
let typed = null;

function draw() {
  if (isClosed()) return;
  drawDock(drawBoard().length > 0, failure, slip);
  if (typed && outbox.refused(SUBJECT).some(({ key }) => key === typed?.key)) {
    typed.field.value ||= typed.amount;
    typed = null;
  }
}

/** Asks for the board if it has changed. The answer to a waiting tap would bring it anyway. */
async function poll() {
  if (isPolling || isClosed() || document.hidden || outbox.waiting(SUBJECT).length) return;
  isPolling = true;
  const since = shownVersion();
  const answer = await ask(`${BOARD}?since=${since}`);
  isPolling = false;
  failure = answer.outcome === "done" ? null : answer;
  if (failure || isClosed()) return draw();
  // An older board means that the host has restored a backup.
  if (answer.version < since) {
    forgetBoards();
    outbox.forget(outbox.taps(SUBJECT).filter((tap) => tap.saved !== undefined));
  }
  // A game that began with no network now has a page of its own, with its link to follow.
  if (answer.version < since || "unstarted" in byId("game").dataset) return location.reload();
  if (answer.html) keepBoard({ subject: SUBJECT, version: answer.version, html: answer.html });
  draw();
}

/**
 * Puts a control in a player's words: whose it is, and what it says.
 * @param {HTMLElement} control
 * @param {string} detail
 */
function labelOf(control, detail = "") {
  const copy = /** @type {HTMLElement} */ (control.cloneNode(true));
  for (const figure of all("[data-shows], .figure, span:has(> [data-shows]), small, select", copy)) figure.remove();
  const said = `${control.getAttribute("aria-label") ?? wordsOf(copy)} ${detail}`.replace(/[ ,]*,/g, ",").trim();
  const whose = closest(control, "[data-whose]")?.dataset.whose;
  return whose ? `${whose} · ${said}` : said;
}

/** @param {string} cause The name under which the page holds its wording. */
function refuse(cause) {
  slip = byId("refusal").dataset[cause] ?? "";
  draw();
}

/**
 * A tap belongs to the turn that is on the screen, however late it arrives.
 * @param {string} move
 * @param {string} label
 */
function tap(move, label) {
  // Once the game is over, a tap with no turn corrects the turn that ended it. The result names the dials that do not.
  const isCorrection = maybe("result")?.dataset.timed?.split(" ").includes(move.split(":")[0]) === false;
  const turn = isCorrection ? "" : wordsOf(first("#turn [data-shows]"));
  slip = "";
  setTimeout(draw, GRACE + 20);
  return outbox.add({
    subject: SUBJECT,
    title: wordsOf(first("h1")),
    label,
    address: BOARD,
    fields: { move, ...(turn && { turn }) },
  });
}

/**
 * An undo names its tap, so it takes back just what the page showed it taking back.
 * @param {HTMLElement} button
 */
function undo(button) {
  const key = keyToUndo();
  if (key) tap(`undo:${key}`, labelOf(button));
  else refuse(button.getAttribute("aria-disabled") === "true" ? "nothing" : "tooOld");
}

/** @param {HTMLElement} button */
function press(button) {
  const { move = "", step } = button.dataset;
  if (move === "undo") return undo(button);
  const isSpent = button.getAttribute("aria-disabled") === "true";
  // Two quick taps count twice on a plain counter. On any other control, the second is a slip.
  const isSingle = isSpent || step || button.matches("[data-dial], [data-once]");
  // Some buttons give way to another under the finger.
  const shifts = "shifts" in button.dataset;
  const isSame = latest.button === button || (latest.shifts && shifts);
  if ((isSingle || latest.shifts) && isSame && Date.now() - latest.time < DOUBLE_TAP) return;
  latest = { button, time: Date.now(), shifts };
  if (isSpent) refuse("limit");
  else if ("once" in button.dataset && standingTaps().some(({ fields }) => fields.move === move)) refuse("repeated");
  else tap(move, labelOf(button));
}

document.addEventListener("click", ({ target, detail }) => {
  if (closest(target, "#dismiss-refusal")) {
    slip = "";
    outbox.forget(outbox.refused(SUBJECT));
  }
  const button = closest(target, "[data-move]");
  // A true double tap on a unit or a man is one loss.
  if (button && !(detail > 1 && button.matches(".lose, .life > *"))) press(button);
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && target.dataset.dial)) return;
  tap(`${target.dataset.dial}:to:${target.value}`, labelOf(target.labels[0], target.selectedOptions[0].text));
});

// An amount is typed in a small form, whose buttons hold the move up to its figure.
document.addEventListener("submit", (event) => {
  const field = first("[name=amount]", closest(event.target, "form"));
  if (!(field instanceof HTMLInputElement && event.submitter instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const { key } = tap(event.submitter.value + field.valueAsNumber, labelOf(event.submitter, field.value));
  typed = { key, field, amount: field.value };
  field.value = "";
});

// The page and a man's sheet end where the dock begins.
new ResizeObserver(() => root.style.setProperty("--dock", `${byId("dock").offsetHeight}px`)).observe(byId("dock"));
outbox.onChange(() => {
  // A tap that is answered shows that the server is there.
  if (failure && !outbox.waiting(SUBJECT).length) poll();
  draw();
});
for (const name of ["online", "pageshow"]) addEventListener(name, poll);
document.addEventListener("visibilitychange", () => {
  draw();
  poll();
});
setInterval(poll, POLL);
draw();
poll();
