// Keeps what this device has opened, for when there is no network. The network comes first, except for a page that was
// fetched ahead a moment ago. Taps are the outbox's business, not this worker's.
// `/worker.js` defines ASSETS and imports this file.
"use strict";

const PAGES = "muster-pages";
const SHELL = "muster-shell";
const RULES = "muster-rules";
const PHOTOS = "muster-photos";
const RULE_INDEX = "/rules/";
const MOST_RULE_PAGES = 100;
const WEEK = 7 * 24 * 3600 * 1000;
const OFFLINE = "/offline/";
const MOST_PAGES = 120;
const PATIENCE = 6000;
const EDITING_PAUSE = 1500;
const FRESH_FOR = 5 * 60 * 1000;
// Nothing else is ever kept: no account page, secret link, invitation or API answer.
const KEPT = /^\/(l\/\w+\/(roster\.pdf|print\/|edit\/|links\/|play\/(ready\/)?|odds\/)?|(g|follow)\/\w+\/(odds\/)?|rules\/.*)?$/;
// These answer another question for each query, so one query's copy never stands in for another's.
const BY_QUERY = /^\/rules\/|\/print\/$/;
const EDITOR = /^(\/l\/\w+\/)edit\/$/;
const UNDER_A_TOKEN = /^\/(l|g|follow)\/\w+\//;
const PHOTO = /photos\/[0-9a-f]{32}\.webp/g;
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

// By path, when a page was fetched ahead. It is replaced, never emptied, so that an answer on its way marks the old one.
let fetchedAhead = new Map();
const isFresh = (path) => Date.now() - (fetchedAhead.get(path) ?? 0) < FRESH_FOR;

// Any form may change any page, and so may another language. A tap in a game only changes the lists of games.
function distrustCopies(path) {
  const spared = path.endsWith("/board/") ? [...fetchedAhead].filter(([page]) => !page.endsWith("/play/")) : [];
  fetchedAhead = new Map(spared);
}

// Counts the times that pages were forgotten, so that an answer still on its way is not kept afterwards.
let purges = 0;

async function forget(prefix) {
  purges++;
  const pages = await caches.open(PAGES);
  for (const key of await pages.keys()) if (pathOf(key).startsWith(prefix)) await pages.delete(key);
  await forgetStrayPhotos();
}

// A photo is kept only for as long as the page of its list or game is.
async function forgetStrayPhotos() {
  const photos = await caches.open(PHOTOS);
  for (const key of await photos.keys()) {
    const root = pathOf(key).match(UNDER_A_TOKEN)[0];
    if (!(await caches.match(root, { cacheName: PAGES, ignoreVary: true }))) await photos.delete(key);
  }
}

// Keeps the photos that the page of a list or a game shows. One that it no longer shows goes, with the list's prints.
async function keepPhotos(root) {
  const [pages, photos] = [await caches.open(PAGES), await caches.open(PHOTOS)];
  const html = await (await pages.match(root, { ignoreVary: true }))?.text();
  const shown = new Set(html?.match(PHOTO)?.map((name) => root + name));
  const kept = (await photos.keys()).map(pathOf).filter((path) => path.startsWith(root));
  const removed = kept.filter((path) => !shown.has(path));
  for (const path of removed) await photos.delete(path, { ignoreVary: true });
  const isPrint = (key) => [`${root}roster.pdf`, `${root}print/`].includes(pathOf(key));
  if (removed.length) for (const key of (await pages.keys()).filter(isPrint)) await pages.delete(key);
  await Promise.allSettled([...shown].filter((path) => !kept.includes(path)).map((path) => photos.add(path)));
  await forgetStrayPhotos();
}

// A game that was started with no network finds its photos among its list's.
async function keptPhoto(name) {
  await tidied;
  const photos = await caches.open(PHOTOS);
  const key = (await photos.keys()).find((key) => key.url.endsWith(name));
  return (key && (await photos.match(key, { ignoreVary: true }))) ?? Response.error();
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
  await forgetStrayPhotos();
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
  // The editor sends a browser that may no longer edit to the share page.
  if (EDITOR.test(url.pathname) && (response.redirected || response.type === "opaqueredirect")) return forget(url.pathname);
  // The editor that a player opens lacks the panels that he would need with no network.
  if (EDITOR.test(url.pathname) && !response.headers.has("X-Whole")) return;
  if (response.status !== 200 || response.redirected || !KEPT.test(url.pathname) || asked !== purges) return;
  // A search's results would be shown for any other search.
  if (["/", "/rules/search/"].includes(url.pathname) && url.search) return;
  const pages = await caches.open(PAGES);
  // Back may lead to what was opened by someone who has left.
  if (revisited && !(await pages.match(addressOf(url), { ignoreVary: true }))) return;
  await pages.put(addressOf(url), response);
  // Putting moves a page to the end, so those opened longest ago go first.
  for (const key of (await pages.keys()).slice(0, -MOST_PAGES)) await pages.delete(key);
  if (url.pathname === root) await keepPhotos(root);
}

function fetchAndRecord(event, request, url) {
  const asked = purges;
  const answer = fetch(request);
  const revisited = request.isHistoryNavigation ?? request.cache === "force-cache";
  event.waitUntil(answer.then((response) => record(url, response.clone(), asked, revisited)).catch(() => {}));
  return answer;
}

// A copy says that it is one, and is `kept` if it stands in for want of a network.
async function marked(response, marks = "data-from-cache data-kept") {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Length", "Content-Encoding"]) headers.delete(name);
  const html = headers.get("Content-Type").startsWith("text/html");
  return new Response(html ? (await response.text()).replace("<html", `<html ${marks}`) : response.body, { headers });
}

async function keptCopy(url) {
  await tidied;
  const pages = await caches.open(PAGES);
  const find = (address, cacheName = PAGES) => caches.match(address, { cacheName, ignoreVary: true });
  let copy = (await find(addressOf(url), RULES)) ?? (await find(addressOf(url)));
  const list = url.pathname.match(EDITOR)?.[1];
  if (!copy && list) return (await find(list)) && Response.redirect(list);
  if (!copy && isPdf(url)) {
    // Another paper or language will do, but not another line-up.
    const lineUp = (address) => `${new URL(address).searchParams.getAll("without")}`;
    const keys = await pages.keys(url.href, { ignoreVary: true, ignoreSearch: true });
    const alike = keys.findLast((key) => lineUp(key.url) === lineUp(url));
    copy = alike && (await find(alike));
  }
  return copy && marked(copy);
}

const offlinePage = async (marks) => marked(await caches.match(OFFLINE, { ignoreVary: true }), marks);
const reached = (response) => (isProxyError(response) ? Promise.reject(new Error("no server")) : response);

// The editor and a game ask for news as they open, so a copy of theirs is soon put right.
async function freshCopy(request, url) {
  const isReload = request.isReloadNavigation || ["reload", "no-cache"].includes(request.cache);
  const asksForMore = ["lang", "against", "page", "variant"].some((name) => url.searchParams.has(name));
  if (isReload || asksForMore || !isFresh(url.pathname)) return undefined;
  await tidied;
  const copy = await caches.match(url.pathname, { cacheName: PAGES, ignoreVary: true });
  return copy && marked(copy, "data-from-cache");
}

async function networkFirst(event, url) {
  const fresh = await freshCopy(event.request, url);
  if (fresh) return fresh;
  const answer = fetchAndRecord(event, event.request, url).then(reached);
  try {
    // A PDF may take a while to make, and an old one could not say that it is old.
    if (isPdf(url)) return await answer;
    return await Promise.race([answer, pause(PATIENCE).then(async () => (await keptCopy(url)) ?? answer)]);
  } catch {
    const copy = await keptCopy(url);
    if (copy || event.request.mode !== "navigate") return copy ?? Response.error();
    if (isPdf(url) && event.request.referrer) return stay();
    return url.pathname === OFFLINE ? offlinePage("data-from-cache") : offlinePage();
  }
}

// An empty answer leaves the page as it is, with all that was typed. The page then says why (site.js).
function stay() {
  new BroadcastChannel("muster-unreached").postMessage("");
  return new Response(null, { status: 204 });
}

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(SHELL).then((shell) => shell.add(OFFLINE)));
});

// An earlier release's files stay for as long as a kept page names that release.
async function forgetOldAssets() {
  const releaseOf = (text) => text.match(/\/static\/([0-9a-f]{10})\/|\?v=([0-9a-f]{10})/)?.slice(1).join("");
  const inUse = new Set([releaseOf(ASSETS[0]), undefined]);
  for (const name of [PAGES, RULES]) {
    for (const page of await (await caches.open(name)).matchAll()) {
      if (page.headers.get("Content-Type")?.startsWith("text/html")) inUse.add(releaseOf(await page.text()));
    }
  }
  const shell = await caches.open(SHELL);
  for (const key of await shell.keys()) if (!inUse.has(releaseOf(key.url))) await shell.delete(key);
}

addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), forgetOldAssets()])));

async function keptAsset(event) {
  const shell = await caches.open(SHELL);
  const copy = await shell.match(event.request, { ignoreVary: true });
  if (copy) return copy;
  const response = await fetch(event.request);
  if (response.status === 200) event.waitUntil(shell.put(event.request, response.clone()));
  return response;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const path = url.pathname;
  if (url.origin !== location.origin) return;
  const isPage = request.mode === "navigate";
  if (request.method === "POST" || (isPage && !KEPT.test(path))) distrustCopies(path);
  if (request.method === "POST") {
    // Back to a form's answer would send the form again, or fail. The page that held the form stands in.
    // A redirect would not do: it would be looked for in the cache alone.
    const headers = { "Content-Type": "text/html", Refresh: `0; url=${request.referrer}` };
    if (request.isHistoryNavigation && request.referrer) return event.respondWith(new Response("", { headers }));
    const gone = FAREWELLS.includes(path) ? "/" : path.match(DELETION)?.[1];
    if (gone) event.waitUntil(forget(gone));
    // Safari may deliver an upload with an empty body when a worker sends it on (WebKit bug 319985).
    const isUpload = request.headers.get("Content-Type")?.startsWith("multipart/");
    if (isPage && !isUpload) event.respondWith(fetch(request).then(reached).catch(stay).finally(() => distrustCopies(path)));
  } else if (path.startsWith("/static/")) {
    event.respondWith(keptAsset(event));
  } else if (path.match(PHOTO)) {
    event.respondWith(fetch(request).then(reached).catch(() => keptPhoto(path.match(PHOTO)[0])));
  } else if ((isPage || isPdf(url)) && (KEPT.test(path) || path === OFFLINE)) {
    event.respondWith(networkFirst(event, url));
  } else if (isPage) {
    event.respondWith(fetch(request).then(reached).catch(path.startsWith("/language/") ? stay : () => offlinePage()));
  }
});

// Fetches a page and keeps it. Returns its version, if it has one.
async function keepPage(path, language) {
  if (!KEPT.test(path)) return null;
  const [url, asked, ahead] = [new URL(path, location), purges, fetchedAhead];
  const response = await fetch(path === "/" ? path : `${path}?lang=${language}`, { headers: { "X-Whole": "1" }, signal: AbortSignal.timeout(3 * PATIENCE) });
  await record(url, response, asked);
  if (response.status === 200 && /\/(edit|play|odds)\/$|^\/g\//.test(path)) ahead.set(path, Date.now());
  return response.headers.get("X-Version");
}

// A list may change while its pages are fetched. The last one would then vouch for those that are behind.
async function keepVersion(list, version, language) {
  await keepPage(list, language);
  await keepPage(`${list}odds/`, language);
  const latest = await keepPage(`${list}play/ready/`, language);
  if (latest && latest !== version) await keepVersion(list, latest, language);
}

// By list, the last message that said that it had changed. A list is fetched again once its player pauses.
const changes = new Map();
async function keepList(event, { list, language, changed, isOpen }) {
  if (changed) {
    distrustCopies(list);
    changes.set(list, event);
    await pause(EDITING_PAUSE);
    if (changes.get(list) !== event) return;
  }
  const [editor, lobby, ready] = ["edit/", "play/", "play/ready/"].map((page) => list + page);
  if (!changed && isFresh(editor) && (isFresh(lobby) || !isOpen)) return;
  const version = await keepPage(editor, language);
  if (!version) return;
  await keepAssets(language);
  const kept = await caches.match(ready, { cacheName: PAGES, ignoreVary: true });
  const isCurrent = kept?.headers.get("X-Version") === version && kept.headers.get("Content-Language") === language;
  if (!isCurrent) await keepVersion(list, version, language);
  if (!isCurrent && (isOpen || changed)) await keepPage("/", language);
  if (isOpen || !isCurrent) await keepPage(lobby, language);
  if (isOpen) await keepPage(`${list}links/`, language);
}

// A list or a game may need any picture or script once the network is gone.
async function keepAssets(language) {
  const shell = await caches.open(SHELL);
  const offline = await shell.match(OFFLINE, { ignoreVary: true });
  if (offline?.headers.get("Content-Language") !== language) await shell.add(OFFLINE);
  const kept = new Set((await shell.keys()).map(pathOf));
  await shell.addAll(ASSETS.filter((path) => !kept.has(path)));
}

// Every page of one game that the rules' index leads to, as a stranger would get it, so that these copies are nobody's.
async function keepRules(game, language) {
  const rules = await caches.open(RULES);
  const folder = `${RULE_INDEX}${game}/`;
  const edition = `${folder}?kept=${encodeURIComponent([ASSETS[0], language, Math.floor(Date.now() / WEEK)])}`;
  if (await rules.match(edition)) return;
  await keepAssets(language);
  const paths = new Set([RULE_INDEX]);
  for (const path of paths) {
    const response = await fetch(path, { credentials: "omit", headers: { "Accept-Language": language } });
    if (response.status === 404) continue;
    if (!response.ok) return;
    const html = await response.text();
    const headers = { "Content-Type": response.headers.get("Content-Type"), "Content-Security-Policy": response.headers.get("Content-Security-Policy") };
    await rules.put(path, new Response(html.replace(/ data-era="\d+"/, ""), { headers }));
    for (const [, link] of html.matchAll(/href="(\/rules\/[\w/-]+\/)["#]/g)) if (link.startsWith(folder) && paths.size < MOST_RULE_PAGES) paths.add(link);
  }
  for (const key of await rules.keys()) if (pathOf(key).startsWith(folder) && !paths.has(key.url.slice(location.origin.length))) await rules.delete(key);
  await rules.put(edition, new Response());
}

let keepingRules = Promise.resolve();
async function obey(event) {
  const { era, rules, list, path, language } = event.data;
  if (era) return enter(era);
  if (rules) return (keepingRules = keepingRules.catch(() => {}).then(() => keepRules(rules, language)));
  if (list) return keepList(event, event.data);
  if (path.startsWith("/g/") || path.endsWith("/odds/")) await keepAssets(language);
  return isFresh(path) || keepPage(path, language);
}
addEventListener("message", (event) => event.waitUntil(obey(event).catch(() => {})));
