// Reloads a battle's page when the opponent takes his seat, leaves it or hands in his army.
import { byId } from "../common/dom.js";

const PAUSE = 3000;
const PATIENCE = 10000;
const shown = /** @type {HTMLMetaElement} */ (byId("seating"));

/** Tells whether the seats have changed. With no network, they have not. */
async function hasChanged() {
  try {
    const response = await fetch(`${shown.dataset.battle}?seating`, { signal: AbortSignal.timeout(PATIENCE) });
    return response.ok && (await response.text()) !== shown.content;
  } catch {
    return false;
  }
}

async function watch() {
  if (!document.hidden && (await hasChanged())) location.reload();
  else setTimeout(watch, PAUSE);
}

setTimeout(watch, PAUSE);
