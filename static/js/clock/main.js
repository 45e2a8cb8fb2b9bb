// Counts down a round's clock. The time is the server's, since a phone's own may be wrong.
import { all, say } from "../common/dom.js";

const TICK = 250;
const RETRY = 10_000;
// The device's date has jumped if it parts from its stopwatch by this much: it was set, or the device slept.
const JUMP = 2000;

/** @type {number | null} What to add to the device's date to get the server's. */
let offset = null;
let startedAt = Date.now() - performance.now();
let isChecked = false;
let nextTry = 0;

/** @param {string} address */
async function askTime(address) {
  const sent = performance.now();
  nextTry = sent + RETRY;
  const response = await fetch(address, { cache: "no-store" }).catch(() => null);
  const time = response?.ok ? Number(await response.text().catch(() => "")) : 0;
  if (!time) return;
  offset = time + (performance.now() - sent) / 2 - Date.now();
  isChecked = true;
  nextTry = 0;
}

/**
 * Writes the time left: in whole minutes if the clock has words for them, and else as "41:07".
 * @param {HTMLElement} clock
 * @param {number} now
 */
function draw(clock, now) {
  const { ends, words, over } = clock.dataset;
  const seconds = Math.ceil((Number(ends) - now) / 1000);
  clock.classList.toggle("over", seconds <= 0);
  if (seconds <= 0) say(clock, over ?? "");
  else if (words) say(clock, words.replace("#", String(Math.ceil(seconds / 60))));
  else say(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}

function tick() {
  if (Math.abs(Date.now() - performance.now() - startedAt) > JUMP) {
    startedAt = Date.now() - performance.now();
    isChecked = false;
  }
  const clocks = all(".clock[data-ends]");
  if (clocks.length && !isChecked && performance.now() >= nextTry) askTime(clocks[0].dataset.time ?? "");
  // Until the server has answered, the page's own words stand.
  if (offset !== null) for (const clock of clocks) draw(clock, Date.now() + offset);
}

tick();
setInterval(tick, TICK);
// A page that follows its event redraws the clock in words, which must not flash on a projector.
new MutationObserver(tick).observe(document.getElementById("main") ?? document.body, { childList: true });
