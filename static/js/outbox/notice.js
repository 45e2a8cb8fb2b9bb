// What any page says of the outbox: that taps wait or were refused, which ones, and that leaving would lose them.
import { all, byId, closest, make, maybe, root } from "../common/dom.js";
import { forgetBoards } from "./boards.js";
import { forget, onChange, refused, taps, troubleOf, waiting } from "./outbox.js";

/** @typedef {import("./outbox.js").Tap} Tap */

const ERA = "muster-era";
const LEAVING = "muster-leaving";
const reads = root.dataset.reads?.split(" ") ?? [];
// A page may have been drawn at any time after it was asked for.
const asked = Date.now() - performance.now();
let isTypedIn = false;
let listed = "";
/**
 * The form that was stopped, if any.
 * @type {{leaves: boolean, isAnswered: boolean, form: HTMLFormElement, button: HTMLElement | null} | null}
 */
let question = null;

/** @param {Tap} tap */
const concernsPage = (tap) => reads.includes(tap.subject.split(":")[0]);

/** Whether a tap that was waiting when this page was asked for has been saved since. */
const isOutdated = () =>
  taps().some((tap) => concernsPage(tap) && tap.time < asked && tap.saved !== undefined && (tap.answered ?? 0) > asked);

function drawNotice() {
  const notice = maybe("outbox-notice");
  if (!notice) return;
  let state = refused().length ? "refused" : "";
  if (waiting().some(concernsPage)) state = "waiting";
  else if (isOutdated()) state = "outdated";
  // Loading the answer to a form again would send the form again.
  const canReload = !("posted" in root.dataset);
  if (state === "outdated" && canReload && !isTypedIn) location.reload();
  notice.hidden = !state;
  for (const part of all("[data-says]", notice)) part.hidden = !part.dataset.says?.split(" ").includes(state);
  if (!canReload) byId("outbox-reload").hidden = true;
}

/**
 * Lists some taps of one subject, with a button that forgets them if it has a label.
 * @param {Tap[]} some
 * @param {string} cause
 * @param {string} [label]
 */
function listTaps(some, cause, label) {
  if (!some.length) return [];
  const rows = some.map((tap) => make("li", "", tap.refusal ? `${tap.label} — ${tap.refusal}` : tap.label));
  const link = make("a", "", some[0].title);
  link.setAttribute(
    "href",
    some[0].subject.startsWith("game:") ? some[0].subject.slice("game:".length) : some[0].address,
  );
  const button = make("button", "small", label ?? "");
  button.addEventListener("click", () => forget(some));
  return [
    make("h3", "", link),
    make("ol", "", ...rows),
    ...(cause ? [make("p", "notice", cause)] : []),
    ...(label ? [button] : []),
  ];
}

function drawBox() {
  const box = byId("outbox-taps");
  const unsaved = taps().filter((tap) => tap.saved === undefined);
  const subjects = [...new Set(unsaved.map((tap) => tap.subject))];
  const causes = subjects.map((subject) => troubleOf(subject)?.cause ?? "");
  // Drawing the same again would take a button from under the finger.
  if (listed === JSON.stringify([unsaved, causes])) return;
  listed = JSON.stringify([unsaved, causes]);
  byId("outbox-empty").hidden = unsaved.length > 0;
  byId("outbox-waits").hidden = !waiting().length;
  const parts = subjects.flatMap((subject, place) => [
    ...listTaps(refused(subject), "", box.dataset.seen),
    ...listTaps(waiting(subject), causes[place], causes[place] && box.dataset.forget),
  ]);
  box.replaceChildren(...parts);
}

function draw() {
  drawNotice();
  drawBox();
  byId("outbox-question").hidden = !question;
  byId("outbox-leaves").hidden = !(question?.leaves && waiting().length);
  byId("outbox-lacks").hidden = Boolean(question?.leaves);
}

/** Forgets what was a player's once he has left this browser. If he was only shut out, his taps wait for his return. */
function forgetEarlierPlayer() {
  const era = document.cookie.match(/(?:^|; )muster_era=(\d+)/)?.[1] ?? "0";
  if (era === (localStorage.getItem(ERA) ?? era)) return localStorage.setItem(ERA, era);
  const hasLeft = localStorage.getItem(LEAVING) !== null;
  localStorage.setItem(ERA, era);
  localStorage.removeItem(LEAVING);
  forgetBoards();
  forget(taps().filter((tap) => hasLeft || tap.saved !== undefined));
}

/**
 * Stops a form that would lose waiting taps, or that may have been filled in without them, and asks first.
 * @param {SubmitEvent} event
 */
function askBeforeSending(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const leaves = Boolean(closest(event.submitter, "[data-leaves]") ?? closest(form, "[data-leaves]"));
  // The account's forms are how a player who is shut out gets his taps through.
  const mayRead = form.matches("[method=post]:not(#new-game)") && !location.pathname.startsWith("/account/");
  const mustAsk = leaves ? waiting().length > 0 : mayRead && (waiting().some(concernsPage) || isOutdated());
  if (mustAsk && question?.isAnswered !== true) {
    event.preventDefault();
    question = { leaves, isAnswered: false, form, button: event.submitter };
    draw();
    byId("outbox").togglePopover(true);
  } else if (leaves) localStorage.setItem(LEAVING, "");
}

function goOnAnyway() {
  if (!question) return;
  question.isAnswered = true;
  question.form.requestSubmit(question.button);
  question = null;
}

export function startNotice() {
  forgetEarlierPlayer();
  document.addEventListener("input", () => {
    isTypedIn = true;
  });
  document.addEventListener("submit", askBeforeSending);
  byId("go-on-anyway").addEventListener("click", goOnAnyway);
  maybe("outbox-reload")?.addEventListener("click", () => location.reload());
  onChange(draw);
  draw();
}
