// Asks the server something, and sorts what comes back.
import { all, parse, wordsOf } from "../common/dom.js";

const PATIENCE = 10000;
const REFUSALS = [400, 409, 413, 422];

/**
 * `done` and `refused` are final. `blocked` is Muster saying "not now", as when a limit is reached or the cookie is lost.
 * @typedef {object} Answer
 * @property {"done" | "refused" | "blocked" | "offline"} outcome
 * @property {number} version The list's revision, or the game's version, that the server now has.
 * @property {string} html
 * @property {string} cause
 * @property {string} url
 */

/** @type {Answer} */
const NO_ANSWER = { outcome: "offline", version: 0, html: "", cause: "", url: "" };

/** @param {Response} response @param {string} text @returns {Answer} */
function sort(response, text) {
  const version = response.headers.get("X-Version");
  const answer = { ...NO_ANSWER, version: Number(version), html: version === null ? "" : text, url: response.url };
  // A hall's Wi-Fi may answer with its own sign-in page, which has no version.
  if (response.ok) return version === null ? NO_ANSWER : { ...answer, outcome: "done" };
  // Muster says in which language it answers. A proxy in front of a stopped server does not.
  if (!response.headers.has("Content-Language")) return NO_ANSWER;
  const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
  const cause = isPlain ? text : all("#problem, [data-cause]", parse(text)).map(wordsOf).join(" ");
  return { ...answer, cause, outcome: REFUSALS.includes(response.status) ? "refused" : "blocked" };
}

/**
 * @param {string} address
 * @param {Record<string, string>} headers
 * @param {RequestInit} options
 * @returns {Promise<Answer>}
 */
export async function ask(address, headers = {}, options = {}) {
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const response = await fetch(address, {
      ...options,
      headers: { ...headers, "X-Script": "1" },
      cache: "no-store",
      signal,
    });
    return sort(response, await response.text());
  } catch {
    return NO_ANSWER;
  }
}

/**
 * Posts a form in a way that outlives the page.
 * @param {string} address
 * @param {Record<string, string>} fields
 * @param {Record<string, string>} headers
 */
export function post(address, fields, headers) {
  // The server takes the browser's word that the page is ours, so a tap needs no token that could go out of date.
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: "" });
  return ask(address, headers, { method: "POST", body, keepalive: true });
}
