// The import page's form, whose text and answers outlast Back and Reload.

import { byId, root } from "../common/dom.js";

export const form = /** @type {HTMLFormElement} */ (byId("import"));
export const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
export const fields = /** @type {HTMLInputElement[]} */ (["text", "shown", "answers"].map(byId));

/** Keeps the fields in the browser's history. Back then opens the page afresh, and does not ask to send a form again. */
export function remember() {
  const values = Object.fromEntries(fields.map((field) => [field.id, field.value]));
  history.replaceState(values, "", location.href);
}

/** Fills a page that was opened afresh with what it last held. */
export function recall() {
  if ("posted" in root.dataset) return;
  for (const field of fields) field.value ||= history.state?.[field.id] ?? "";
}
