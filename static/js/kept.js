// Lists the lists, games and PDFs that the service worker has kept, the latest first.
"use strict";

async function titleOf(response) {
  const file = response.headers.get("Content-Disposition");
  if (file) return decodeURIComponent(file.match(/filename\*?=(?:utf-8'')?"?([^";]+)/i)?.[1] ?? "PDF");
  return new DOMParser().parseFromString(await response.text(), "text/html").title.replace(/ · Muster$/, "");
}

window.caches?.open("muster-pages").then(async (pages) => {
  for (const key of await pages.keys()) {
    if (!/^\/(l|g|follow)\/\w+\/(roster\.pdf)?$/.test(new URL(key.url).pathname)) continue;
    const row = document.createElement("li");
    const textContent = await titleOf(await pages.match(key, { ignoreVary: true }));
    row.append(Object.assign(document.createElement("a"), { href: key.url, textContent }));
    document.getElementById("kept-pages").prepend(row);
    document.getElementById("nothing-kept").hidden = true;
  }
});
