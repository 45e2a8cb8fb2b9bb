// Says in the editor's header whether the list is saved, and shows what was refused until the player has seen it.
import { all, byId, make, root, say } from "../common/dom.js";
import { refused, troubleOf, waiting } from "../outbox/outbox.js";

let shownRefusals = "[]";

/** @param {import("../outbox/outbox.js").Tap[]} refusals @param {string} cause Why the list cannot be opened, if so. */
function drawRefusals(refusals, cause) {
  const causes = [...new Set(refusals.map((tap) => tap.refusal))];
  const labelsOf = (/** @type {string | undefined} */ why) =>
    refusals.filter((tap) => tap.refusal === why).map((tap) => tap.label);
  const lines = [...causes.map((why) => `${labelsOf(why).join("\n")} — ${why}`), ...(cause ? [cause] : [])];
  if (shownRefusals === JSON.stringify(lines)) return;
  shownRefusals = JSON.stringify(lines);
  const button = make("button", "", byId("outbox-taps").dataset.seen ?? "");
  button.id = "dismiss-refusal";
  const toast = make("div", "toast", make("div", "", ...lines.map((line) => make("p", "", line))), button);
  byId("refusal").replaceChildren(...(lines.length ? [toast] : []));
}

/**
 * @param {string} subject
 * @param {boolean} isLoading Whether the page has news to fetch.
 * @param {import("../outbox/requests.js").Answer | null} failure The answer to its last try, if that failed.
 */
export function drawStatus(subject, isLoading, failure) {
  const count = waiting(subject).length;
  const refusals = refused(subject);
  let state = isLoading && !failure ? "loading" : "saved";
  if (count) state = troubleOf(subject)?.outcome ?? "saving";
  root.dataset.saving = state;

  let said = state;
  if (!count && failure?.outcome === "offline") said = "unreached";
  if (!count && refusals.length) said = "refused";
  for (const part of all("#saving [data-when]")) {
    part.classList.toggle("now", Boolean(part.dataset.when?.split(" ").includes(said)));
  }
  say(byId("count-waiting"), String(count));
  drawRefusals(refusals, count ? "" : (failure?.cause ?? ""));
}
