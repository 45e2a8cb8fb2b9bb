// Shows a photo in its frame, and lets the player move and zoom it by finger, mouse and keyboard.
import { byId } from "../common/dom.js";

const KEY_STEP = 0.05;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = /** @type {HTMLCanvasElement} */ (byId("frame"));
const slider = /** @type {HTMLInputElement} */ (byId("zoom"));
/** @type {Map<number, PointerEvent>} */
const fingers = new Map();
/** @type {ImageBitmap | null} */
let photo = null;
let zoom = 1;
// The middle and the size of what is kept, in fractions of the photo.
const kept = { x: 0.5, y: 0.5, width: 1, height: 1 };

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Keeps one side of the frame within the photo or, if it is longer than the photo, centres it.
 * @param {number} middle
 * @param {number} length
 */
const within = (middle, length) => (length > 1 ? 0.5 : clamp(middle, length / 2, 1 - length / 2));

/** @param {number} middle @param {number} length */
const start = (middle, length) => Math.max(middle - length / 2, 0);

/** Returns what is kept as its left, top, width and height, in fractions of the photo. */
export const crop = () => [start(kept.x, kept.width), start(kept.y, kept.height), kept.width, kept.height];

/** @param {ImageBitmap} shown */
const excessWidthOf = (shown) => shown.width / shown.height / (canvas.width / canvas.height);

function draw() {
  const context = canvas.getContext("2d");
  if (!photo || !context) return;
  const excessWidth = excessWidthOf(photo);
  kept.width = Math.min(1, 1 / excessWidth) / zoom;
  kept.height = Math.min(1, excessWidth) / zoom;
  kept.x = within(kept.x, kept.width);
  kept.y = within(kept.y, kept.height);
  const [left, top] = [kept.x - kept.width / 2, kept.y - kept.height / 2];
  const [width, height] = [canvas.width / kept.width, canvas.height / kept.height];
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(photo, -left * width, -top * height, width, height);
}

/**
 * Moves the photo, by fractions of the frame.
 * @param {number} across
 * @param {number} down
 */
function move(across, down) {
  kept.x -= across * kept.width;
  kept.y -= down * kept.height;
  draw();
}

/** @param {number} wanted */
function zoomTo(wanted) {
  zoom = clamp(wanted, Number(slider.min), Number(slider.max));
  slider.value = String(zoom);
  draw();
}

/**
 * Shows as much of a photo as fits, centred. It can be zoomed out until all of it does.
 * @param {ImageBitmap} chosen
 */
export function show(chosen) {
  photo?.close();
  photo = chosen;
  kept.x = 0.5;
  kept.y = 0.5;
  slider.min = String(Math.min(excessWidthOf(chosen), 1 / excessWidthOf(chosen)));
  zoomTo(1);
}

/** @param {PointerEvent} one @param {PointerEvent} other */
const gap = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, event);
});
canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
canvas.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
canvas.addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last) return;
  fingers.set(event.pointerId, event);
  const other = [...fingers.values()].find((finger) => finger !== event);
  if (other) zoomTo((zoom * gap(event, other)) / gap(last, other));
  else move((event.clientX - last.clientX) / canvas.clientWidth, (event.clientY - last.clientY) / canvas.clientHeight);
});
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomTo(zoom * (1 - Math.sign(event.deltaY) * KEY_STEP));
});
canvas.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (!arrow || event.altKey || event.metaKey) return;
  event.preventDefault();
  move(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
});
slider.addEventListener("input", () => zoomTo(slider.valueAsNumber));
