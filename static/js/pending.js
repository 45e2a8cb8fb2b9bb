// Shows a purchase as soon as it is tapped, marked as pending until the server's answer replaces it. It only adds up
// the figures that the server wrote on the button.
"use strict";

function addTo(figure, amount) {
  if (!figure || !amount) return;
  figure.textContent = String(Number(figure.textContent.replace("−", "-")) + amount).replace("-", "−");
  touch(figure);
}

// Presses or releases a choice, and returns what that costs.
function flip(choice) {
  const taking = choice.getAttribute("aria-pressed") !== "true";
  choice.setAttribute("aria-pressed", String(taking));
  [choice.value, choice.dataset.opposite] = [choice.dataset.opposite, choice.value];
  return Number(choice.dataset.cost) * (taking ? 1 : -1);
}

function showPending(control) {
  const { opposite, oneOf, count, adds, removes, fills, name } = control.dataset;
  let cost = Number(control.dataset.cost ?? 0);
  if (opposite) {
    const pressed = oneOf ? control.closest(".pane").querySelectorAll("[aria-pressed=true]") : [];
    const rivals = [...pressed].filter((other) => other !== control && other.dataset.oneOf === oneOf);
    cost = [control, ...rivals].reduce((sum, choice) => sum + flip(choice), 0);
  }
  if (count) {
    addTo(control.closest("[data-counted]").querySelector("[data-fielded]"), Number(count));
    addTo(control.closest("[data-counted]").querySelector("[data-subtotal]"), cost);
  }
  if (adds) byId("entries").append(Object.assign(document.createElement("p"), { className: "arrival", textContent: adds }));
  if (fills) byId(fills).querySelector("b").textContent = name;
  const changing = byId(removes)?.firstElementChild ?? byId(fills) ?? control;
  changing.classList.add("pending");
  touch(changing);
  addTo(document.querySelector("[data-total]"), cost);
  addTo(document.querySelector("[data-left]"), -cost);
  byId("status").classList.add("pending");
}

// The − of a row that is already down to nobody.
const isSpent = (control) =>
  control.dataset.count < 0 && control.closest("[data-counted]").querySelector("[data-fielded]").textContent === "0";
