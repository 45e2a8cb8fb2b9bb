// Shows the search's results under its box as the player types. The server does the searching.
"use strict";

{
  const PAUSE = 120;
  const form = document.querySelector("[data-finds]");
  const [found, count, notSearched] = ["found", "found-count", "not-searched"].map((id) => document.getElementById(id));
  let timer, asking;

  const show = async () => {
    clearTimeout(timer);
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const q = form.elements.q.value.trim();
    const lang = document.documentElement.lang;
    let html = "";
    try {
      if (q) {
        const response = await fetch(`${form.action}?${new URLSearchParams({ q, lang, only: "results" })}`, { signal });
        html = response.ok ? await response.text() : null;
      }
    } catch {
      html = null;
    }
    if (signal.aborted) return;
    notSearched.hidden = html !== null;
    found.innerHTML = html ?? "";
    count.textContent = found.firstElementChild?.textContent ?? "";
  };

  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // Puts a phone's keyboard away.
    if (matchMedia("(pointer: coarse)").matches) form.elements.q.blur();
    show();
  });
  // Back brings the words back, but not their results.
  addEventListener("pageshow", () => form.elements.q.value !== form.elements.q.defaultValue && show());
}
