// Releases up to f8b861c kept each game's waiting taps in an item of their own. This moves them into the outbox.
import { store } from "./outbox.js";

const PREFIX = "muster-taps:";

/** @param {string} name */
function moveTaps(name) {
  const path = name.slice(PREFIX.length);
  /** @type {{key: string, move: string, label?: string}[]} */
  const earlier = JSON.parse(localStorage.getItem(name) ?? "[]");
  earlier.forEach(({ key, move, label = "…" }, place) => {
    // They are older than any other tap, so their place will do for their time.
    store({
      key,
      time: place,
      subject: `game:${path}`,
      title: "Muster",
      label,
      address: `${path}board/`,
      fields: { move },
    });
  });
  localStorage.removeItem(name);
}

export function moveEarlierTaps() {
  for (const name of Object.keys(localStorage)) if (name.startsWith(PREFIX)) moveTaps(name);
}
