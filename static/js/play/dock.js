// Draws the bar at the foot of a game: its tally and alerts, what waits, and what was refused.
import { all, byId, first, make, maybe, root, say } from "../common/dom.js";
import { refused, troubleOf, waiting } from "../outbox/outbox.js";
import { keyToUndo, SUBJECT, savedTaps, tapsToDraw } from "./board.js";

// A tap is marked at once. Only when it has waited this long does the bar change its size to say more.
export const GRACE = 800;

/** A refusal that comes late names its tap. The undo of a tap that never counted has nothing to say. */
function refusalLines() {
  const refusals = refused(SUBJECT);
  const telling = refusals.filter(({ fields }) => !refusals.some(({ key }) => fields.move === `undo:${key}`));
  return telling.map(({ label, refusal, time, answered = 0 }) =>
    answered - time < GRACE ? refusal : `${label} — ${refusal}`,
  );
}

/** @param {boolean} hasMoves @param {boolean} isLate */
function drawTally(hasMoves, isLate) {
  const { text = "", pattern = "" } = byId("tally").dataset;
  const isWithheld = hasMoves && isLate;
  const counted = all("[data-counted].none-left").length;
  say(byId("tally"), isWithheld ? pattern.replace("#", String(counted)) : text);
  for (const id of ["tally", "alerts"]) byId(id).classList.toggle("stale", hasMoves);
  byId("alerts").hidden = isWithheld;
  if (!maybe("backlog")) return;
  byId("backlog").hidden = !isWithheld;
  // A line that says from what count it applies stands in for the alerts.
  const due = first("[data-due-from]");
  say(byId("due"), due?.textContent ?? "");
  byId("due").hidden = !(isWithheld && due && counted >= Number(due.dataset.dueFrom));
  byId("unsent-taps").replaceChildren(...tapsToDraw().map(({ label }) => make("li", "", label)));
}

/**
 * @param {boolean} hasMoves Whether taps are drawn on top of the board.
 * @param {import("../outbox/requests.js").Answer | null} failure The answer to the last request for news, if that failed.
 * @param {string} slip Why the last tap was not taken, if it was not.
 */
export function drawDock(hasMoves, failure, slip) {
  const unsent = waiting(SUBJECT);
  const trouble = troubleOf(SUBJECT) ?? failure;
  const isLate = Boolean(trouble) || (unsent.length > 0 && Date.now() - unsent[0].time >= GRACE);
  drawTally(hasMoves, isLate);
  // The scores that it would report lack the taps that wait.
  maybe("report")?.toggleAttribute("disabled", hasMoves);
  maybe("undo")?.setAttribute("aria-disabled", String(!keyToUndo() && (savedTaps().at(-1)?.first ?? true)));

  const words = byId("sync").dataset;
  const count = unsent.filter(({ fields }) => fields.move).length;
  const parts = [trouble && (trouble.cause || words.offline), count > 0 && `${words.unsent} ${count}`].filter(Boolean);
  say(byId("sync"), parts.join(" · ") || (words.saved ?? ""));
  const refusals = [...refusalLines(), slip].filter(Boolean);
  say(byId("refusal"), refusals.join("\n"));
  byId("refused").hidden = !refusals.length;
  root.classList.toggle("out-of-touch", isLate);
  root.dataset.saving = trouble?.outcome ?? (unsent.length ? "saving" : "saved");
}
