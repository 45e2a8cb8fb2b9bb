// Starts a game with no network. The service worker has kept the board that the form's usual answers would give. This
// script copies it to an address of its own choosing, and leaves the start in the outbox, ahead of the game's taps.
import { all, byId, make, randomToken, root, wordsOf } from "../common/dom.js";
import { add, waiting } from "../outbox/outbox.js";

// The kept board has this where its token goes (builder/play/views.py).
const UNSTARTED = "muster-unstarted-game";
// On a link that has stalled, the game starts here after this long.
const PATIENCE = 4000;

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
// The form carries it too, so a request that does get through starts the very same game.
const token = randomToken();
const address = `/g/${token}/`;
const answers = () => `${new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]))}`;
form.addEventListener("formdata", ({ formData }) => {
  formData.set("token", token);
  formData.delete("key");
});
const usualAnswers = "posted" in root.dataset || all(":checked:not(option)", form).length ? null : answers();
let isStarting = false;

async function startHere() {
  if (!isStarting) return;
  isStarting = false;
  const pages = await window.caches?.open("muster-pages");
  const ready = await pages?.match(`${location.pathname}ready/`, { ignoreVary: true });
  const { revision = "", title = "" } = form.dataset;
  if (ready?.headers.get("X-Version") !== revision) return;
  byId("usual-only").hidden = answers() === usualAnswers;
  if (answers() !== usualAnswers) return byId("unreached").togglePopover(false);
  const html = (await ready.text()).replaceAll(UNSTARTED, token);
  await pages.put(address, new Response(html, { headers: ready.headers }));
  const fields = { ...Object.fromEntries(new URLSearchParams(answers())), revision };
  add({ subject: `game:${address}`, title, label: wordsOf(byId("start")), address: location.pathname, fields });
  location.assign(address);
}

form.addEventListener("submit", () => {
  isStarting = true;
  setTimeout(startHere, PATIENCE);
});
// The service worker says so when a form finds no server.
new BroadcastChannel("muster-unreached").onmessage = startHere;

// The server cannot list a game whose start is still waiting.
for (const { subject } of waiting().filter((tap) => tap.address === location.pathname)) {
  const { label = "", action = "" } = byId("started-here").dataset;
  const link = make("a", "button primary", action);
  link.setAttribute("href", subject.slice("game:".length));
  byId("started-here").prepend(make("li", "", make("span", "", label), link));
  byId("started-here").hidden = false;
}
