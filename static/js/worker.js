// Keeps what this device has opened, for when there is no network. The network always comes first.
// `/worker.js` defines ASSETS and imports this file.
"use strict";

const PAGES = "muster-pages";
const SHELL = "muster-shell";
const OFFLINE = "/offline/";
const MOST_PAGES = 80;
const PATIENCE = 6000;
const EDITING_PAUSE = 1500;
// Nothing else is ever kept: no account page, secret link, invitation or API answer.
const KEPT = /^\/(l\/\w+\/(roster\.pdf|print\/|play\/|odds\/)?|(g|follow)\/\w+\/(board\/)?|rules\/.*)?$/;
const EDITOR = /^(\/l\/\w+\/)edit\/$/;
const UNDER_A_TOKEN = /^\/(l|g|follow)\/\w+\//;
const DELETION = /^(\/l\/\w+\/)(delete|erase)\/$/;
const FAREWELLS = ["/account/sign-out/", "/account/erase/"];

const pathOf = (request) => new URL(request.url).pathname;
const isPdf = (url) => url.pathname.endsWith(".pdf");
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
// Counts the times that pages were forgotten, so that an answer still on its way is not kept afterwards.
let purges = 0;

async function forget(prefix) {
  purges++;
  const pages = await caches.open(PAGES);
  for (const key of await pages.keys()) if (pathOf(key).startsWith(prefix)) await pages.delete(key);
}

// Pages go when their player has left this browser, or has deleted everything from another.
let era;
let tidied;
async function forgetOtherEras() {
  const pages = await caches.open(PAGES);
  for (const key of await pages.keys()) {
    const page = await pages.match(key, { ignoreVary: true });
    if ((page?.headers.get("X-Era") ?? "0") !== era) await pages.delete(key);
  }
}

function enter(latest) {
  if (latest && latest !== era) {
    era = latest;
    tidied = forgetOtherEras();
  }
  return tidied;
}

async function record(url, response, asked, revisited = false) {
  if (asked === purges) await enter(response.headers.get("X-Era"));
  const root = url.pathname.match(UNDER_A_TOKEN)?.[0];
  if (response.status === 404 && root) return forget(root);
  if (response.status === 403 && url.pathname === root) return forget(root);
  if (response.status !== 200 || response.redirected || !KEPT.test(url.pathname) || asked !== purges) return;
  // A search's results would be shown for any other search.
  if (["/", "/rules/search/"].includes(url.pathname) && url.search) return;
  const pages = await caches.open(PAGES);
  // Back may lead to what was opened by someone who has left.
  if (revisited && !(await pages.match(url.pathname, { ignoreVary: true }))) return;
  await pages.put(isPdf(url) ? url.href : url.pathname, response);
  // Putting moves a page to the end, so those opened longest ago go first.
  for (const key of (await pages.keys()).slice(0, -MOST_PAGES)) await pages.delete(key);
}

function fetchAndRecord(event, request, url) {
  const asked = purges;
  const answer = fetch(request);
  const revisited = request.isHistoryNavigation ?? request.cache === "force-cache";
  event.waitUntil(answer.then((response) => record(url, response.clone(), asked, revisited)).catch(() => {}));
  return answer;
}

// A kept page says that it is one.
async function marked(response) {
  const headers = new Headers(response.headers);
  headers.set("X-Kept", "1");
  for (const name of ["Content-Length", "Content-Encoding"]) headers.delete(name);
  const html = headers.get("Content-Type").startsWith("text/html");
  return new Response(html ? (await response.text()).replace("<html", "<html data-kept") : response.body, { headers });
}

async function keptCopy(url) {
  await tidied;
  const pages = await caches.open(PAGES);
  const find = (address, ignoreSearch) => pages.match(address, { ignoreVary: true, ignoreSearch });
  // An editor that could not save is never shown: its list's read-only page stands in.
  const list = url.pathname.match(EDITOR)?.[1];
  if (list) return (await find(list)) && Response.redirect(list);
  const copy = (await find(url.href)) ?? (await find(url.href, true));
  return copy && marked(copy);
}

async function networkFirst(event, url) {
  const answer = fetchAndRecord(event, event.request, url);
  const slow = pause(PATIENCE).then(async () => (await keptCopy(url)) ?? answer);
  try {
    // A PDF may take a while to make, and an old one could not say that it is old.
    return await (isPdf(url) ? answer : Promise.race([answer, slow]));
  } catch {
    const copy = await keptCopy(url);
    if (copy || event.request.mode !== "navigate") return copy ?? Response.error();
    return marked(await caches.match(OFFLINE, { ignoreVary: true }));
  }
}

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(SHELL).then((shell) => shell.addAll([OFFLINE, ...ASSETS])));
});

addEventListener("activate", (event) => {
  const current = new Set([OFFLINE, ...ASSETS].map((address) => new URL(address, location).href));
  const tidy = async (shell) => Promise.all((await shell.keys()).map((key) => current.has(key.url) || shell.delete(key)));
  event.waitUntil(Promise.all([clients.claim(), caches.open(SHELL).then(tidy)]));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const path = url.pathname;
  if (url.origin !== location.origin) return;
  const ofBoard = path.endsWith("/board/") && KEPT.test(path);
  if (request.method === "POST") {
    const gone = FAREWELLS.includes(path) ? "/" : path.match(DELETION)?.[1];
    if (gone) event.waitUntil(forget(gone));
    // The answer to a tap is the newest board, which a reload with no network will want.
    else if (ofBoard) event.respondWith(fetchAndRecord(event, request, url));
  } else if (path.startsWith("/static/")) {
    const kept = (ignoreSearch) => caches.match(request, { cacheName: SHELL, ignoreVary: true, ignoreSearch });
    event.respondWith(kept(false).then((copy) => copy ?? fetch(request).catch(() => kept(true))));
  } else if (ofBoard || (KEPT.test(path) && isPdf(url))) {
    event.respondWith(networkFirst(event, url));
  } else if (request.mode === "navigate" && (KEPT.test(path) || EDITOR.test(path) || path === OFFLINE)) {
    event.respondWith(networkFirst(event, url));
  }
});

// A page asks to be kept if it loaded before this worker did, and an editor whenever its list changes.
const asking = new Map();
async function keepLater(event, { path, language, changed }) {
  const url = new URL(path.match(EDITOR)?.[1] ?? path, location);
  const asked = purges;
  asking.set(url.href, event);
  if (changed) await pause(EDITING_PAUSE);
  if (asking.get(url.href) !== event) return;
  asking.delete(url.href);
  if (KEPT.test(url.pathname)) await record(url, await fetch(`${url}${url.pathname === "/" ? "" : `?lang=${language}`}`), asked);
  const shell = await caches.open(SHELL);
  const offline = await shell.match(OFFLINE, { ignoreVary: true });
  if (offline?.headers.get("Content-Language") !== language) await shell.add(OFFLINE);
}
addEventListener("message", (event) => {
  event.waitUntil((event.data.era ? enter(event.data.era) : keepLater(event, event.data)).catch(() => {}));
});
