// Shows how the line under the cursor is read, and adds a tactic with one tap.

const readingOf = (area) => document.querySelector(`[data-reading-of=${area.name}]`);

function showCurrentLine(area, strip) {
  const line = area.value.slice(0, area.selectionStart).split("\n").length - 1;
  const items = [...readingOf(area).children];
  const isCurrent = (item) => item.dataset.line === String(line) && !item.matches(".heading");
  items.forEach((item) => item.classList.toggle("current", isCurrent(item)));
  strip.replaceChildren(...items.filter(isCurrent).map((item) => item.cloneNode(true)));
}

function followCursor(area) {
  // The full list may be off the screen on a phone, so the line's reading is repeated here.
  const strip = Object.assign(document.createElement("ul"), { className: "readings at-cursor" });
  strip.setAttribute("aria-live", "polite");
  area.parentElement.append(strip);
  let isTouched = false;
  const update = () => isTouched && showCurrentLine(area, strip);
  for (const type of ["keyup", "click", "input"]) {
    area.addEventListener(type, () => {
      isTouched = true;
      update();
    });
  }
  document.body.addEventListener("htmx:afterSettle", update);
}

function addTactic(button) {
  const area = button.form.elements[button.dataset.addTo];
  const lines = area.value.trimEnd().split("\n");
  const after = Number(button.dataset.after ?? lines.length - 1);
  // At the end it gets a gap of its own, so that a heading above does not limit it.
  const gap = "after" in button.dataset || !lines[0] || button.form.dataset.added ? [] : [""];
  if (!("after" in button.dataset)) button.form.dataset.added = "yes";
  const marker = lines[after]?.match(/^\s*[-*•] /)?.[0] ?? "";
  const before = [...lines.slice(0, after + 1), ...gap, marker + button.textContent].join("\n").trimStart();
  area.value = [before, ...lines.slice(after + 1)].join("\n");
  area.focus();
  area.setSelectionRange(before.length, before.length);
  area.scrollTop = (area.scrollHeight * before.length) / area.value.length - area.clientHeight / 2;
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const area of document.querySelectorAll("textarea")) {
  if (readingOf(area)) followCursor(area);
}
document.addEventListener("click", ({ target }) => {
  if (target.dataset.addTo) addTactic(target);
});
