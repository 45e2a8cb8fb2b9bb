// The import page. A file that is chosen, or dropped anywhere on the page, is read at once.

import { byId, maybe } from "../common/dom.js";
import { form, recall, remember, text } from "./form.js";
import "./taps.js";

const file = /** @type {HTMLInputElement} */ (byId("file"));
// In characters. A longer text could outgrow the server's limit once it is percent-encoded.
const LONG_TEXT = 50_000;

file.addEventListener("change", () => file.files?.length && form.requestSubmit());
// A PDF or a JSON file leaves the box empty. Reading that would throw its preview away.
byId("read").addEventListener("click", (event) => {
  if (text.value.trim() || !maybe("save")) return;
  event.preventDefault();
  text.focus();
});
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("over");
});
document.addEventListener("dragleave", () => form.classList.remove("over"));
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.remove("over");
  file.files = event.dataTransfer.files;
  form.requestSubmit();
});
// After Back, a file left in the field would win over newly typed text.
addEventListener("pageshow", () => {
  file.value = "";
});
// With no network, the service worker keeps this page on the screen. It cannot do so for an upload.
form.addEventListener("submit", () => {
  const isUpload = file.files?.length || text.value.length > LONG_TEXT;
  form.enctype = isUpload ? "multipart/form-data" : "application/x-www-form-urlencoded";
});
// A file’s text takes the place of what was typed, which Back brings again.
form.addEventListener("submit", remember);
recall();
remember();
