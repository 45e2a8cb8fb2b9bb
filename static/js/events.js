// An event's pages follow it by themselves, and keep whatever is being typed. Each page works without this.
"use strict";

(() => {
  const PAUSE = 3000;

  for (const select of document.querySelectorAll("select[data-zone]")) {
    const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (!select.value && [...select.options].some(({ value }) => value === here)) select.value = here;
  }

  const typed = new Set();
  let pressing = false;
  let pressed = 0;
  document.addEventListener("input", ({ target }) => {
    // Both scores, so that half of his own result never joins half of his opponent's.
    for (const field of target.form?.elements ?? []) if (field.matches("input[id], select[id]")) typed.add(field.id);
  });
  for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
    document.addEventListener(name, () => ([pressing, pressed] = [name === "pointerdown", Date.now()]));
  }

  // Saving one table must not lose what is typed for the others.
  // A fold's id names the stored result, so what was typed is folded away once that changes.
  const openFolds = (field) => [...document.querySelectorAll("details[open]")].filter((fold) => fold.contains(field)).map(({ id }) => id);
  const CARRIED = `muster-scores:${location.pathname}`;
  document.addEventListener("submit", ({ target, submitter }) => {
    const isUnused = (field) => field.form !== target || submitter?.formNoValidate;
    const others = [...typed].map((id) => document.getElementById(id)).filter((field) => field?.type === "number" && isUnused(field));
    sessionStorage.setItem(CARRIED, JSON.stringify(others.map((field) => [field.id, field.value, openFolds(field)])));
  });
  for (const [id, value, folds = []] of JSON.parse(sessionStorage.getItem(CARRIED)) ?? []) {
    Object.assign(document.getElementById(id) ?? {}, { value });
    typed.add(id);
    for (const fold of folds) document.getElementById(fold)?.setAttribute("open", "");
  }
  sessionStorage.removeItem(CARRIED);

  function replace(old, fresh) {
    const twin = (element) => (element.id ? fresh.querySelector(`#${CSS.escape(element.id)}`) : null);
    for (const field of old.querySelectorAll("input[id], select[id]")) {
      if (typed.has(field.id) && twin(field)) twin(field).value = field.value;
    }
    for (const details of old.querySelectorAll("details[open]")) twin(details)?.setAttribute("open", "");
    for (const button of fresh.querySelectorAll("[data-copy]")) button.hidden = false;
    const focused = twin(document.activeElement);
    old.replaceWith(fresh);
    focused?.focus({ preventScroll: true });
  }

  // Redrawing would close a phone's keyboard or an open menu, or move a button from under a finger.
  const busy = () =>
    Date.now() - pressed < (pressing ? 5000 : 500) ||
    (document.activeElement.matches("input:not([readonly]), select") && Date.now() - touched < 20000);
  let touched = 0;
  for (const name of ["focusin", "input"]) document.addEventListener(name, () => (touched = Date.now()));

  async function follow() {
    const live = document.getElementById("live");
    if (!live) return;
    if (!document.hidden) {
      const address = new URL(location);
      address.searchParams.set("seen", live.dataset.seen);
      const response = await fetch(address, { signal: AbortSignal.timeout(10000) }).catch(() => null);
      if ([403, 404].includes(response?.status)) return location.reload();
      document.getElementById("unheard").hidden = Boolean(response?.ok);
      const html = response?.status === 200 ? await response.text().catch(() => "") : "";
      const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
      if (fresh && !busy()) replace(live, fresh);
    }
    setTimeout(follow, PAUSE);
  }
  setTimeout(follow, PAUSE);
})();
