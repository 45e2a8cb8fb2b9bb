// Small comforts for every page. Each page works without them.
"use strict";

for (const button of document.querySelectorAll("[data-print]")) button.hidden = false;

// The second half of a double tap may land on the page that its first half opened.
document.addEventListener("click", (event) => event.detail > 1 && event.preventDefault(), { capture: true, once: true });

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// The era changes when a player leaves this browser. A page of an earlier one may show his secret links.
const root = document.documentElement;
const era = () => document.cookie.match(/(?:^|; )muster_era=(\d{1,9})(?:;|$)/)?.[1] ?? "0";
const otherTabs = new BroadcastChannel("muster-era");
const tellWorker = () => navigator.serviceWorker?.controller?.postMessage({ era: era() });
function closeIfLeft() {
  if ((root.dataset.era ?? era()) === era()) return false;
  // Emptied first, since leaving may be slow or be refused.
  document.body.replaceChildren();
  document.title = "Muster";
  tellWorker();
  otherTabs.postMessage("");
  // A kept home page may be of the same past era.
  location.replace("kept" in root.dataset ? "/offline/" : "/");
  return true;
}
// This page holds nothing, and stands in for any other when there is no network.
if (document.getElementById("kept-pages")) delete root.dataset.era;
otherTabs.onmessage = closeIfLeft;
document.addEventListener("visibilitychange", closeIfLeft);
// Any answer from the server says whether the session has ended meanwhile.
addEventListener("online", () => fetch("/offline/", { method: "HEAD" }).then(() => closeIfLeft() || tellWorker(), () => {}));
addEventListener("pageshow", (event) => {
  if (closeIfLeft()) return;
  // A page brought back by the Back button holds an old revision and a spent one-use key. A game redraws itself.
  if (event.persisted && !document.getElementById("board")) location.reload();
  tellWorker();
  otherTabs.postMessage("");
});
// A page that comes from a cache gets a new key, or what is sent from it would be taken for a double tap.
if ("fromCache" in root.dataset || performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  document.addEventListener("formdata", ({ formData }) => formData.has("csrfmiddlewaretoken") && formData.set("key", key));
}

// A form shows what it would give as it is filled in, by asking its `data-preview` address or else this page again.
// A slower, earlier answer is dropped.
let asked = 0;
document.addEventListener("input", async ({ target: { form } }) => {
  if (!form?.dataset.live) return;
  const turn = ++asked;
  const fields = new URLSearchParams(new FormData(form));
  const posts = "preview" in form.dataset;
  if (!posts) for (const name of ["csrfmiddlewaretoken", "key"]) fields.delete(name);
  const response = await (posts ? fetch(form.dataset.preview, { method: "POST", headers: { "X-Script": "1" }, body: fields }) : fetch(`?${fields}`));
  const answers = new DOMParser().parseFromString(await response.text(), "text/html").querySelectorAll(form.dataset.live);
  if (turn !== asked || !answers.length) return;
  document.querySelectorAll(form.dataset.live).forEach((part, index) => part.replaceChildren(...answers[index].childNodes));
  if (!posts) history.replaceState(null, "", `?${fields}`);
});
document.addEventListener("submit", (event) => event.target.dataset.live && asked++);

// The worker found no server for a form or for the language switch, and left this page as it was.
new BroadcastChannel("muster-unreached").onmessage = () => {
  const notice = document.getElementById("unreached");
  if (document.hidden || !notice) return;
  notice.hidden = false;
  notice.showPopover?.();
};
