// The link in a key's QR code ends with the key. This moves it from the address to the form.
function takeKeyFromAddress() {
  if (!location.hash || location.hash === "#main") return;
  const field = /** @type {HTMLInputElement} */ (document.getElementById("id_code"));
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
}

takeKeyFromAddress();
addEventListener("hashchange", takeKeyFromAddress);
