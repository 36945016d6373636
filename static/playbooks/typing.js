// Counts characters, and keeps what is typed from being lost.
import { TYPED } from "../site.js";
import { autosave } from "./autosave.js";

function countCharacters(area) {
  const counter = document.createElement("p");
  area.after(counter);
  const update = () => {
    const length = [...area.value.trimEnd()].length;
    const limit = Number(area.dataset.limit);
    counter.textContent = `${length.toLocaleString("en")} of ${limit.toLocaleString("en")}`;
    counter.className = length > limit ? "counter over" : "counter";
  };
  area.addEventListener("input", update);
  update();
}

// A new agent has no drafts on the site yet. Each tab keeps its own words, and a new tab gets the latest.
function keepInBrowser(form) {
  const key = TYPED + form.dataset.keep;
  const typed = new Map(JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key)));
  for (const [name, text] of typed) {
    const field = form.elements.namedItem(name);
    if (!field || field.value === text) continue;
    field.value = text;
    field.closest?.("details")?.setAttribute("open", "");
  }
  form.addEventListener("input", ({ target }) => {
    typed.set(target.name, target.value);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key, JSON.stringify([...typed]));
  });
}

function scrollToFirstChange(box) {
  const change = box.querySelector("ins, del");
  if (change) box.scrollTop = change.offsetTop - box.clientHeight / 3;
}

function scrollToSuggestion(added, area) {
  area.scrollTop = (area.scrollHeight * area.value.indexOf(added.textContent)) / area.value.length - area.clientHeight / 2;
}

for (const form of document.querySelectorAll("form[data-keep]")) {
  (form.dataset.autosave ? autosave : keepInBrowser)(form);
}
document.querySelectorAll("textarea[data-limit]").forEach(countCharacters);
for (const box of document.querySelectorAll(".draft > .other")) {
  scrollToFirstChange(box);
  box.closest("details").addEventListener("toggle", () => scrollToFirstChange(box));
}
for (const added of document.querySelectorAll("[data-suggestion] ins")) {
  scrollToSuggestion(added, added.closest("form").elements.playbook);
}
