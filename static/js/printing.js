// Has the PDF made while the player reads the Print box, so that Download finds it ready.
"use strict";

{
  const page = document.documentElement;
  let asking = false;
  let stale = false;

  // One request at a time: options that were only passed through are never printed.
  const prepare = async () => {
    const form = document.querySelector("#print-box:popover-open [data-prepare]");
    if (!form || (page.dataset.saving ?? "saved") !== "saved") return;
    stale = asking;
    if (asking) return;
    asking = true;
    const options = new URLSearchParams(new FormData(form));
    await fetch(`${form.dataset.prepare}?${options}`, { method: "POST" }).catch(() => {});
    asking = false;
    if (stale) prepare();
  };

  if ("popover" in page) {
    // A toggle does not bubble.
    document.addEventListener("toggle", ({ target }) => target.id === "print-box" && prepare(), true);
    document.addEventListener("change", ({ target }) => target.closest("#print-box") && prepare());
    new MutationObserver(prepare).observe(page, { attributeFilter: ["data-saving"] });
    // The box opens with no script, and so perhaps before this one has come.
    prepare();
  }
}
