// Sends a photo with the crop that the player chose. Without this script, the same form sends it whole.
import { all, byId, parse, wordsOf } from "../common/dom.js";
import { crop, show } from "./frame.js";

// An upload may be slow, but one that has not moved for this long is lost.
const PATIENCE = 40000;

const form = /** @type {HTMLFormElement} */ (byId("upload"));
const progress = /** @type {HTMLProgressElement} */ (byId("sent"));
/** @type {File | null} */
let chosen = null;

/** @param {string | undefined} text */
function refuse(text = "") {
  byId("refusal").textContent = text;
  if (text) byId("refusal").scrollIntoView({ block: "nearest" });
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  byId("sending").hidden = !isBusy;
  progress.removeAttribute("value");
  for (const control of all("[type=file], #save, #remove")) control.toggleAttribute("disabled", isBusy);
  byId("save").setAttribute("aria-disabled", String(isBusy));
}

/**
 * Posts a file and shows how much of it has gone, which `fetch` cannot tell.
 * @param {File} file
 * @param {string} name The name of one more field.
 * @param {string} value
 * @returns {Promise<XMLHttpRequest>}
 */
function post(file, name, value) {
  const fields = new FormData(form);
  fields.set("file", file);
  fields.set(name, value);
  const request = new XMLHttpRequest();
  let timer = setTimeout(() => request.abort(), PATIENCE);
  request.upload.onprogress = ({ loaded, total }) => {
    progress.value = loaded / total;
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), PATIENCE);
  };
  request.open("POST", form.action);
  request.setRequestHeader("X-Script", "1");
  request.responseType = "blob";
  request.send(fields);
  return new Promise((resolve) => request.addEventListener("loadend", () => resolve(request)));
}

/**
 * Says why a request failed. An answer that gives no cause is not Muster's, but a proxy's or a hall's sign-in page.
 * @param {XMLHttpRequest} request
 */
async function explain(request) {
  const page = parse((await request.response?.text()) ?? "");
  refuse(all("#problem, [data-cause]", page).map(wordsOf).join(" ") || form.dataset.unreached);
}

/**
 * Decodes a photo. Browsers differ on which formats they know and turn upright, so the server draws all but JPEG.
 * @param {File} file
 */
async function decode(file) {
  const drawn = file.type === "image/jpeg" && (await createImageBitmap(file).catch(() => null));
  if (drawn) return drawn;
  setBusy(true);
  const request = await post(file, "preview", "1");
  setBusy(false);
  if (request.response?.type === "image/jpeg") return createImageBitmap(request.response);
  await explain(request);
  return null;
}

/** @param {File} file */
async function choose(file) {
  if (file.size > Number(form.dataset.mostBytes)) return refuse(form.dataset.tooLarge);
  refuse();
  const photo = await decode(file);
  if (!photo) return;
  chosen = file;
  for (const part of all("#present, #formats, #remove")) part.hidden = true;
  for (const part of all("#cropping, #save")) part.hidden = false;
  show(photo);
  byId("frame").focus({ preventScroll: true });
}

form.addEventListener("change", async ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (!field.files?.length) return;
  const [file] = field.files;
  // The same file can then be chosen again, as after a failure.
  field.value = "";
  await choose(file);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!chosen) return;
  refuse();
  setBusy(true);
  const request = await post(chosen, "crop", crop().join(" "));
  // Back then leads past this page.
  if (request.status === 204) return location.replace(/** @type {HTMLAnchorElement} */ (byId("back")).href);
  setBusy(false);
  byId("save").focus();
  await explain(request);
});

byId("save").hidden = true;
byId("camera").hidden = !matchMedia("(pointer: coarse)").matches;
