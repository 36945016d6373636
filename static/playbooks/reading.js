// Shows how the line under the cursor is read, and adds a tactic with one tap.

const readingOf = (area) => document.querySelector(`[data-reading-of=${area.name}]`);

function showCurrentLine(area, strip) {
  const line = area.value.slice(0, area.selectionStart).split("\n").length - 1;
  const items = [...readingOf(area).querySelectorAll("[data-line]")];
  const isCurrent = ({ dataset }) => dataset.line <= line && line <= dataset.lastLine;
  items.forEach((item) => item.classList.toggle("current", isCurrent(item)));
  strip.replaceChildren(...items.filter(isCurrent).map((item) => item.cloneNode(true)));
  // Clear of the button bar, as far as that leaves the box itself in sight.
  if (document.activeElement !== area || !strip.offsetParent) return;
  for (const part of [strip, area]) part.scrollIntoView({ block: "nearest" });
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

// Changes only what differs, and as typing would, so that the browser can undo it.
function write(area, text, wording) {
  const old = area.value;
  let [start, kept] = [0, 0];
  while (start < old.length && old[start] === text[start]) start++;
  while (kept < Math.min(old.length, text.length) - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  area.focus();
  area.setSelectionRange(start, old.length - kept);
  document.execCommand("insertText", false, text.slice(start, text.length - kept));
  const end = text.indexOf(wording, start - wording.length) + wording.length;
  area.setSelectionRange(end, end);
}

// The site knows where a wording is read as it is written. Without this script, the button sends the form.
async function addTactic({ form, name, value, textContent }) {
  const area = form.elements[value.split("\n")[0]];
  const [typed, body] = [area.value, new FormData(form)];
  body.set(name, value);
  const url = form.querySelector("[hx-post]").getAttribute("hx-post");
  const response = await fetch(url, { method: "POST", body, redirect: "error" }).catch(() => null);
  const text = response?.ok ? await response.text() : `${typed}\n\n${textContent}`;
  if (area.value === typed) write(area, text, textContent);
}

for (const area of document.querySelectorAll("textarea")) {
  if (readingOf(area)) followCursor(area);
}
document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.hash === "#tactics") document.querySelector(".picker").open = true;
  if (target.name !== "add") return;
  event.preventDefault();
  addTactic(target);
});
