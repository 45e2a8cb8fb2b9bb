// Keeps what this device has opened, for when there is no network. The network always comes first.
// `/worker.js` defines ASSETS and imports this file.
"use strict";

const PAGES = "muster-pages";
const SHELL = "muster-shell";
const RULES = "muster-rules";
const RULE_INDEX = "/rules/";
const MOST_RULE_PAGES = 100;
const WEEK = 7 * 24 * 3600 * 1000;
const OFFLINE = "/offline/";
const MOST_PAGES = 80;
const PATIENCE = 6000;
const EDITING_PAUSE = 1500;
// Nothing else is ever kept: no account page, secret link, invitation or API answer.
const KEPT = /^\/(l\/\w+\/(roster\.pdf|print\/|play\/|odds\/)?|(g|follow)\/\w+\/(board\/|odds\/)?|rules\/.*)?$/;
// These answer another question for each query, so one query's copy never stands in for another's.
const BY_QUERY = /^\/rules\/|\/print\/$/;
const EDITOR = /^(\/l\/\w+\/)edit\/$/;
const UNDER_A_TOKEN = /^\/(l|g|follow)\/\w+\//;
const DELETION = /^(\/l\/\w+\/)(delete|erase)\/$/;
const FAREWELLS = ["/account/sign-out/", "/account/erase/"];

const pathOf = (request) => new URL(request.url).pathname;
const isPdf = (url) => url.pathname.endsWith(".pdf");
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
// Muster says in which language it answers. A proxy in front of a stopped server does not.
const isProxyError = (response) => response.status >= 502 && !response.headers.has("Content-Language");

function addressOf(url) {
  if (isPdf(url)) return url.href;
  const query = new URLSearchParams(BY_QUERY.test(url.pathname) ? url.search : "");
  query.delete("lang");
  return `${query}` ? `${url.pathname}?${query}` : url.pathname;
}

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
  if (revisited && !(await pages.match(addressOf(url), { ignoreVary: true }))) return;
  await pages.put(addressOf(url), response);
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
  const find = (address, cacheName = PAGES) => caches.match(address, { cacheName, ignoreVary: true });
  // An editor that could not save is never shown: its list's read-only page stands in.
  const list = url.pathname.match(EDITOR)?.[1];
  if (list) return (await find(list)) && Response.redirect(list);
  let copy = (await find(addressOf(url), RULES)) ?? (await find(addressOf(url)));
  if (!copy && isPdf(url)) {
    // Another paper or language will do, but not another line-up.
    const lineUp = (address) => `${new URL(address).searchParams.getAll("without")}`;
    const keys = await pages.keys(url.href, { ignoreVary: true, ignoreSearch: true });
    const alike = keys.findLast((key) => lineUp(key.url) === lineUp(url));
    copy = alike && (await find(alike));
  }
  return copy && marked(copy);
}

const offlinePage = async () => marked(await caches.match(OFFLINE, { ignoreVary: true }));
const reached = (response) => (isProxyError(response) ? Promise.reject(new Error("no server")) : response);

async function networkFirst(event, url) {
  const answer = fetchAndRecord(event, event.request, url).then(reached);
  try {
    // A PDF may take a while to make, and an old one could not say that it is old.
    if (isPdf(url)) return await answer;
    return await Promise.race([answer, pause(PATIENCE).then(async () => (await keptCopy(url)) ?? answer)]);
  } catch {
    return (await keptCopy(url)) ?? (event.request.mode === "navigate" ? offlinePage() : Response.error());
  }
}

// An empty answer leaves the page as it is, with all that was typed. The page then says why (site.js).
function stay() {
  new BroadcastChannel("muster-unreached").postMessage("");
  return new Response(null, { status: 204 });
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
    // Back to a form's answer would send the form again, or fail. The page that held the form stands in.
    // A redirect would not do: it would be looked for in the cache alone.
    const headers = { "Content-Type": "text/html", Refresh: `0; url=${request.referrer}` };
    if (request.isHistoryNavigation && request.referrer) return event.respondWith(new Response("", { headers }));
    const gone = FAREWELLS.includes(path) ? "/" : path.match(DELETION)?.[1];
    if (gone) event.waitUntil(forget(gone));
    // The answer to a tap is the newest board, which a reload with no network will want.
    else if (ofBoard) event.respondWith(fetchAndRecord(event, request, url));
    if (!ofBoard && request.mode === "navigate") event.respondWith(fetch(request).then(reached).catch(stay));
  } else if (path.startsWith("/static/")) {
    const kept = (ignoreSearch) => caches.match(request, { cacheName: SHELL, ignoreVary: true, ignoreSearch });
    event.respondWith(kept(false).then((copy) => copy ?? fetch(request).catch(() => kept(true))));
  } else if (ofBoard || (KEPT.test(path) && isPdf(url))) {
    event.respondWith(networkFirst(event, url));
  } else if (request.mode === "navigate" && (KEPT.test(path) || EDITOR.test(path) || path === OFFLINE)) {
    event.respondWith(networkFirst(event, url));
  } else if (request.mode === "navigate") {
    event.respondWith(fetch(request).then(reached).catch(path.startsWith("/language/") ? stay : offlinePage));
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

// Every page that the rules' index leads to, as a stranger would get it, so that these copies are nobody's.
async function keepRules(language) {
  const rules = await caches.open(RULES);
  const edition = `${RULE_INDEX}?kept=${encodeURIComponent([ASSETS[0], language, Math.floor(Date.now() / WEEK)])}`;
  if (await rules.match(edition)) return;
  const paths = new Set([RULE_INDEX]);
  for (const path of paths) {
    const response = await fetch(path, { credentials: "omit", headers: { "Accept-Language": language } });
    if (response.status === 404) continue;
    if (!response.ok) return;
    const html = await response.text();
    const headers = { "Content-Type": response.headers.get("Content-Type"), "Content-Security-Policy": response.headers.get("Content-Security-Policy") };
    await rules.put(path, new Response(html.replace(/ data-era="\d+"/, ""), { headers }));
    for (const [, link] of html.matchAll(/href="(\/rules\/[\w/-]+\/)["#]/g)) if (paths.size < MOST_RULE_PAGES) paths.add(link);
  }
  for (const key of await rules.keys()) if (!paths.has(key.url.slice(location.origin.length))) await rules.delete(key);
  await rules.put(edition, new Response());
}

let keepingRules = Promise.resolve();
function obey(event) {
  const { era, rules } = event.data;
  if (era) return enter(era);
  if (rules) return (keepingRules = keepingRules.catch(() => {}).then(() => keepRules(rules)));
  return keepLater(event, event.data);
}
addEventListener("message", (event) => event.waitUntil(obey(event).catch(() => {})));
