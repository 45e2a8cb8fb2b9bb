// Shows the answer to each choice at once, with no network. It knows no rule: it adds up what the server wrote on the
// options, and looks the totals up in the server's tables. `rules/odds/questions.py` does the same without script.

const byId = (id) => document.getElementById(id);
const { shown, actors, actions, questions, targets, tables } = JSON.parse(byId("outcomes").textContent);
const form = byId("odds");
// In the order of the data, however they are moved later.
const actionButtons = [...byId("actions").children];
const fieldsets = [...byId("questions").children];
const actorLinks = [...byId("actors").querySelectorAll("a")];
const targetButtons = [...(byId("targets")?.children ?? [])];
// The address holds the answers, since a kept copy may have been drawn for other ones.
const query = new URLSearchParams(location.search);
let actor, action, target;

function chosen() {
  const picks = new Map();
  const values = {};
  for (const place of action.questions) {
    const { name, usual, when, options, isSwitch } = questions[place];
    if (when && !when[1].includes(values[when[0]])) continue;
    const pick = options.find(({ value }) => value === (query.get(name) ?? usual)) ?? (isSwitch ? options[0] : null);
    picks.set(place, pick);
    values[name] = pick?.value;
  }
  return picks;
}

function answer(picks) {
  const totals = {};
  for (const [place, pick] of picks) {
    if (!pick || pick.bars) return [pick ? ["–", pick.bars] : ["?", questions[place].prompt]];
    for (const [name, amount] of pick.adds) totals[name] = (totals[name] ?? 0) + amount;
  }
  return action.lines.map((line) => {
    const { reads, axes, texts, cells } = tables[line];
    return texts[cells[axes.reduce((cell, axis, n) => cell * axis.length + axis.indexOf(totals[reads[n]] ?? 0), 0)]];
  });
}

function list(id, texts) {
  byId(id).replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

function draw() {
  const picks = chosen();
  fieldsets.forEach((fieldset, place) => {
    fieldset.hidden = fieldset.disabled = !picks.has(place);
    for (const input of fieldset.querySelectorAll("label input")) input.checked = input.value === picks.get(place)?.value;
  });
  targetButtons.forEach((button, place) => button.setAttribute("aria-pressed", targets[place] === target));
  const [verdict, ...steps] = answer(picks);
  [...byId("chance").children].forEach((part, place) => (part.textContent = verdict[place] ?? ""));
  list("steps", steps.filter(Boolean));
  history.replaceState(null, "", `?${query}`);
}

function showAction(key) {
  action = actor.actions.map((place) => actions[place]).find((one) => one.key === key) ?? actions[actor.actions[0]];
  query.set("do", (form.querySelector("input[name=do]").value = action.key));
  actionButtons.forEach((button, place) => button.setAttribute("aria-pressed", actions[place] === action));
  byId("questions").prepend(...action.questions.map((place) => fieldsets[place]));
  byId("caveat").textContent = action.caveat;
  byId("source").textContent = action.source;
  list("notes", action.notes);
  for (const link of byId("see").children) link.hidden = !action.see.includes(link.dataset.rule);
  draw();
}

function showActor(place) {
  actor = actors[place];
  form.elements.entry.value = actor.entry;
  form.elements.counter.value = actor.counters[0] ?? "";
  byId("who").replaceChildren(...actorLinks[place].cloneNode(true).children);
  actionButtons.forEach((button, n) => (button.hidden = !actor.actions.includes(n)));
  byId("actions").prepend(...actor.actions.map((n) => actionButtons[n]));
  showAction(query.get("do"));
}

function aimAt(place) {
  target = targets[place];
  for (const [name, value] of Object.entries(target ?? {})) query.set(name, value);
}

byId("questions").addEventListener("change", ({ target: input }) => {
  query.set(input.name, input.checked ? input.value : "");
  if (target && input.name in target) target = null;
  draw();
});

form.addEventListener("submit", (event) => {
  const { name, value } = event.submitter ?? {};
  if (!name) return;
  event.preventDefault();
  if (name === "target") aimAt(value);
  showAction(name === "do" ? value : action.key);
});

actorLinks.forEach((link, place) =>
  link.addEventListener("click", (event) => {
    // A very long list is not held whole.
    if (!actors[place].actions.length) return;
    event.preventDefault();
    byId("actors").hidePopover();
    byId("missing").hidden = true;
    query.set("entry", actors[place].entry);
    query.set("counter", actors[place].counters[0] ?? "");
    showActor(place);
  }),
);

const [entry, counter, back, against] = ["entry", "counter", "back", "against"].map((name) => query.get(name)?.trim());
const asked = actors.findIndex((one) => (!entry || one.entry === entry) && (!counter || one.counters.includes(counter)));
const isHeld = Boolean(actors[asked]?.actions.length);
byId("missing").hidden = isHeld;
if (/^\/(?![/\\])\S*$/.test(back)) byId("back").href = form.elements.back.value = back;
if (against !== byId("against").defaultValue) byId("refusal")?.remove();
if (against && against !== byId("against").defaultValue) {
  byId("other-enemy").hidden = false;
  byId("enemy")?.remove();
} else aimAt(query.get("target"));
query.delete("target");
showActor(isHeld ? asked : shown);
