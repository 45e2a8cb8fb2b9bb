// Copies links and texts, and opens the phone's share sheet where there is one.
import { all, byId, closest, make, sayUnreached } from "../common/dom.js";

const SAYS_DONE_FOR = 2000;

/**
 * Puts a text on the clipboard, and tells whether that worked.
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  const field = /** @type {HTMLTextAreaElement} */ (make("textarea", "unseen"));
  field.value = text;
  field.readOnly = true;
  button.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  // The clipboard API needs HTTPS or localhost, which a phone on the club's Wi-Fi does not have.
  const copied = document.execCommand("copy");
  field.remove();
  button.focus({ preventScroll: true });
  try {
    if (!copied) await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLElement} button */
function sayDone(button) {
  button.dataset.label ??= button.textContent ?? "";
  button.textContent = button.dataset.done ?? "";
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), SAYS_DONE_FOR);
}

/**
 * Copies a field's link, or else selects it for copying by hand.
 * @param {HTMLElement} button
 */
async function copyField(button) {
  const field = /** @type {HTMLInputElement} */ (byId(button.dataset.copy ?? ""));
  if (await copy(field.value, button)) return sayDone(button);
  field.focus();
  field.select();
}

/**
 * Copies the text that a link holds, or else opens it for copying by hand.
 * @param {HTMLElement} link
 */
async function copyText(link) {
  if (await copy(link.dataset.copyText ?? "", link)) sayDone(link);
  else location.assign(link.getAttribute("href") ?? "");
}

/**
 * Opens the share sheet. A player who closes it has nothing to be told.
 * @param {ShareData} data
 */
const share = (data) => navigator.share(data).catch(() => {});

/** @param {BlobPart[]} parts */
const pictureFile = (parts) => new File(parts, "muster.jpg", { type: "image/jpeg" });

/** @param {HTMLElement} button */
async function sendPicture(button) {
  const response = await fetch(button.dataset.sendPicture ?? "").catch(() => null);
  if (!response?.ok) return sayUnreached();
  await share({ files: [pictureFile([await response.blob()])], text: button.dataset.url });
}

export function startSharing() {
  for (const button of all("[data-copy]")) button.hidden = false;
  for (const button of all("[data-share]")) button.hidden = !navigator.share;
  for (const button of all("[data-send-picture]")) button.hidden = !navigator.canShare?.({ files: [pictureFile([])] });
  document.addEventListener("click", (event) => {
    const button = closest(event.target, "[data-copy], [data-copy-text], [data-share], [data-send-picture]");
    if (!button) return;
    event.preventDefault();
    if ("copy" in button.dataset) copyField(button);
    else if ("copyText" in button.dataset) copyText(button);
    else if ("sendPicture" in button.dataset) sendPicture(button);
    else share({ title: button.dataset.share, url: button.dataset.url });
  });
}
