// Tells a tap that was meant from the second half of a double tap.
import { maybe } from "../common/dom.js";

const DOUBLE_TAP = 350;
// Counting men up takes quick taps, so only a double click's own pace is taken for a slip.
const DOUBLE_CLICK = 170;
const OVERSHOOT = 1200;
// This is too short to read a panel that has just opened.
const UNREAD = 700;

let last = { id: "", time: Number.NEGATIVE_INFINITY, y: 0, countsDown: false, movesOn: false, isGone: false };

/** A row that is counted down to nobody only goes when the answer comes, so the next tap's pause starts there. */
export function noteRedraw() {
  if (last.countsDown && !last.isGone && !maybe(last.id)) last = { ...last, time: performance.now(), isGone: true };
}

/** @param {MouseEvent} event @param {HTMLElement} control @param {boolean} isSaving */
export function isSlip(event, control, isSaving) {
  const before = last;
  const { count, then, fills, repeats } = control.dataset;
  const id = control.id || (control.getAttribute("value") ?? "");
  last = {
    id,
    time: event.timeStamp,
    y: event.clientY,
    countsDown: Number(count) < 0,
    movesOn: Boolean(then),
    isGone: false,
  };
  const pause = last.time - before.time;
  const isSamePlace = event.detail > 0 && Math.abs(last.y - before.y) < 20;
  // A purchase that opens the next panel puts another purchase under the finger.
  if (before.movesOn && isSamePlace && fills && pause < UNREAD) return true;
  // A row that is counted down to nobody goes, and the next one slides under the finger.
  if (before.countsDown && isSamePlace && pause < OVERSHOOT && before.id !== id && !maybe(before.id)) {
    last = { ...before, time: last.time };
    return true;
  }
  if (repeats !== undefined || control.matches("#previous, #next")) return false;
  if (count !== undefined) return event.detail === 2 && pause < DOUBLE_CLICK;
  // The second tap of two may land on whatever the first has opened.
  return (event.detail > 1 || (before.id === id && isSaving)) && pause < DOUBLE_TAP;
}
