// Has the PDF of all the lists made when the desk is opened, so that its link finds it ready.

const address = document.getElementById("all-lists")?.dataset.prepare;
const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value");
// If this fails, the link makes the PDF itself, or says why it cannot.
if (address && token) fetch(address, { method: "POST", headers: { "X-CSRFToken": token } }).catch(() => {});
