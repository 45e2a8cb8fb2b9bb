// Small comforts for every page. Each page works without them.
"use strict";

for (const button of document.querySelectorAll("[data-copy], [data-print]")) button.hidden = false;

async function copy(field) {
  field.focus();
  field.select();
  // The clipboard API needs HTTPS or localhost, which a phone on the club's Wi-Fi does not have.
  if (document.execCommand("copy")) return true;
  return navigator.clipboard?.writeText(field.value).then(() => true, () => false);
}

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (button && (await copy(document.getElementById(button.dataset.copy)))) {
    button.dataset.label ??= button.textContent;
    button.textContent = button.dataset.done;
    button.focus();
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  }
});

// A page brought back by the Back button holds an old revision and a spent one-use key.
addEventListener("pageshow", (event) => event.persisted && location.reload());
