// The one outbox of this device. A tap on a list or in a game is written here, with its final key, before it is shown.
// Every open page sends what waits, in order, until the server has answered. Two tabs may send the same tap: its key
// makes it count once. It lives in localStorage, which is written at once and which plain HTTP has too.
import { afterPaint, isClosed, randomToken } from "../common/dom.js";
import { keepBoard } from "./boards.js";
import { post } from "./requests.js";

// Each tap is an item of its own, so that two tabs never overwrite each other's.
const PREFIX = "muster-outbox:";
const RETRY = { offline: 2000, blocked: 10000 };
// A saved tap stays for a while, since Back or the service worker may bring a page that was drawn before it.
const MOST_SAVED = 60;
// The next tap clears a refusal that came this promptly, once it has been on the screen as long.
const GLANCE = 2000;

/**
 * @typedef {object} Draft
 * @property {string} subject `list:<id>` or `game:<path>`. Only the taps of one subject wait for each other.
 * @property {string} title The list's or the game's name.
 * @property {string} label What was tapped, in a player's words.
 * @property {string} address
 * @property {Record<string, string>} fields
 * @property {import("../editor/effects.js").Effect} [effect] How the editor draws it.
 *
 * @typedef {object} Fate
 * @property {string} key `<run>-<time>`: see builder/services/conflicts.py.
 * @property {number} time
 * @property {number} [answered] When the server answered. Until then, the tap waits.
 * @property {number} [saved] The first version that is known to hold it.
 * @property {string} [refusal]
 *
 * @typedef {Draft & Fate} Tap
 * @typedef {import("./requests.js").Answer} Answer
 * @typedef {{fields: Record<string, string>, headers: Record<string, string>, receive?: (answer: Answer) => void}} Wishes
 */

/** @type {Wishes} */
const NO_PAGE_WANTED = { fields: {}, headers: { Prefer: "return=minimal" } };
/** @type {(() => void)[]} */
const listeners = [];
/**
 * By a waiting tap's key, why this page could not send it.
 * @type {Map<string, Answer & {retryAt: number}>}
 */
const troubles = new Map();
/**
 * The subjects that this page is sending now.
 * @type {Set<string>}
 */
const busy = new Set();
/** @type {(tap: Tap) => Wishes | null} */
let wishesFor = () => null;

/**
 * Returns the taps of a subject, or of all, the oldest first.
 * @param {string} [subject]
 * @returns {Tap[]}
 */
export function taps(subject) {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  const found = names.map((name) => JSON.parse(localStorage.getItem(name) ?? "null"));
  return found
    .filter((tap) => tap && (!subject || tap.subject === subject))
    .sort((one, other) => one.time - other.time);
}

/** @param {string} [subject] */
export const waiting = (subject) => taps(subject).filter((tap) => !tap.answered);

/** @param {string} [subject] */
export const refused = (subject) => taps(subject).filter((tap) => tap.refusal !== undefined);

/**
 * Returns the taps that a page of this version must draw on top of it.
 * @param {string} subject
 * @param {number} version
 */
export const missingFrom = (subject, version) =>
  taps(subject).filter((tap) => !tap.answered || (tap.saved ?? 0) > version);

/**
 * Says why a subject's taps are still waiting, if this page has tried to send them.
 * @param {string} subject
 */
export const troubleOf = (subject) => troubles.get(waiting(subject)[0]?.key);

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/**
 * Lets the page that shows a tap's subject ask for more with it, and hear the answer.
 * @param {typeof wishesFor} wishes
 */
export function onSending(wishes) {
  wishesFor = wishes;
}

function announce() {
  if (!isClosed()) for (const listener of listeners) listener();
}

/** @param {Tap} tap */
export const store = (tap) => localStorage.setItem(PREFIX + tap.key, JSON.stringify(tap));

/** @param {Tap[]} some */
export function forget(some) {
  for (const tap of some) localStorage.removeItem(PREFIX + tap.key);
  announce();
}

/**
 * Notes the fate of a tap, unless another tab was quicker.
 * @param {Tap} tap
 * @param {{saved: number} | {refusal: string}} fate
 */
export function settle(tap, fate) {
  if (waiting(tap.subject).some(({ key }) => key === tap.key)) store({ ...tap, ...fate, answered: Date.now() });
}

/**
 * Returns the taps that a new one makes useless.
 * @param {Draft} draft
 * @param {Tap[]} earlier
 */
function outdatedBy(draft, earlier) {
  const saved = earlier.filter((tap) => tap.saved !== undefined);
  const field = draft.effect?.field;
  const refusals = earlier.filter((tap) => tap.subject === draft.subject && tap.refusal !== undefined);
  const seen = refusals.filter(({ effect, time, answered = 0 }) => {
    // What was typed stays until it is mended or given up.
    if (effect?.field) return effect.field === field;
    return answered - time < GLANCE && Date.now() - answered > GLANCE;
  });
  return [...(earlier.every((tap) => tap.answered) ? saved.slice(0, -MOST_SAVED) : []), ...seen];
}

/**
 * Writes a tap, has it drawn, and sends it.
 * @param {Draft} draft
 * @param {Tap} [follows] The last tap drawn under it.
 */
export function add(draft, follows) {
  const earlier = taps();
  const time = Math.max(Date.now(), (earlier.at(-1)?.time ?? 0) + 1);
  const run = follows ? follows.key.split("-")[0] : randomToken();
  const tap = { ...draft, time, key: `${run}-${time}` };
  store(tap);
  forget(outdatedBy(draft, earlier));
  // A page that is closing paints nothing more.
  if (document.hidden) sendAll(draft.subject);
  else afterPaint(() => sendAll(draft.subject));
  return tap;
}

/**
 * Sends one tap, and returns whether it was answered.
 * @param {Tap} tap
 */
async function sendOne(tap) {
  const wishes = wishesFor(tap) ?? NO_PAGE_WANTED;
  const answer = await post(tap.address, { ...tap.fields, ...wishes.fields, key: tap.key }, wishes.headers);
  if (answer.outcome === "offline" || answer.outcome === "blocked") {
    troubles.set(tap.key, { ...answer, retryAt: Date.now() + RETRY[answer.outcome] });
    return false;
  }
  if (answer.html && tap.subject.startsWith("game:"))
    keepBoard({ subject: tap.subject, version: answer.version, html: answer.html });
  settle(tap, answer.outcome === "done" ? { saved: answer.version } : { refusal: answer.cause });
  wishes.receive?.(answer);
  return true;
}

/** @param {string} subject */
async function sendAll(subject) {
  if (busy.has(subject)) return;
  busy.add(subject);
  try {
    let isAnswered = true;
    while (isAnswered && !isClosed() && waiting(subject).length) {
      isAnswered = await sendOne(waiting(subject)[0]);
      announce();
    }
  } finally {
    busy.delete(subject);
  }
}

/**
 * Sends whatever waits.
 * @param {boolean} atOnce Whether to retry what failed a moment ago.
 */
export function send(atOnce = true) {
  for (const subject of new Set(waiting().map((tap) => tap.subject))) {
    if (atOnce || (troubleOf(subject)?.retryAt ?? 0) <= Date.now()) sendAll(subject);
  }
}

addEventListener("storage", announce);
addEventListener("online", () => send());
document.addEventListener("visibilitychange", () => send());
setInterval(() => send(false), 1000);
