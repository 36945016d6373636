// Makes the table feel like a spreadsheet, and keeps what is typed from being lost.
import { TYPED } from "../site.js";

const form = document.getElementById("case");
const { pasted, upload, fill, first } = form.elements;
const key = TYPED + form.dataset.typed;
const MOST_ROWS = 50;
const NOT_IN_THE_DRAWING = /^(title|story|brief|first$|move_limit|upload)/;

const typed = () => [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "upload"].includes(name));
const keep = () => localStorage.setItem(key, JSON.stringify(typed()));

function rowAfter(row) {
  const body = row.parentElement;
  if (!row.nextElementSibling && body.rows.length < MOST_ROWS) {
    for (const input of body.appendChild(row.cloneNode(true)).querySelectorAll("input")) {
      input.value = "";
      input.ariaInvalid = null;
      input.ariaLabel = input.ariaLabel.replace(/\d+$/, body.rows.length);
    }
  }
  return row.nextElementSibling;
}

function nameRole({ name, value }) {
  const seat = name.at(-1);
  const shown = value.trim() || document.getElementById(`role-${Number(seat) + 1}`).textContent;
  for (const label of [first.options[seat], ...form.querySelectorAll(`[data-role="${seat}"]`)]) label.textContent = shown;
}

// The site would refuse it too, but a proxy in front of the site may not send the form back.
function isTooLarge(bytes) {
  const isOver = bytes > Number(pasted.dataset.mostBytes);
  document.getElementById("too-large").hidden = !isOver;
  if (isOver) document.getElementById("import").open = true;
  return isOver;
}

// Cells that fit are pasted in place. Anything larger is a whole table, for the site to read.
function pasteCells(cell, text) {
  const lines = text.replace(/[\r\n]+$/, "").split(/\r\n?|\n/).map((line) => line.split("\t"));
  const fits = cell && cell.parentElement.sectionRowIndex + lines.length <= MOST_ROWS && lines.every((line) => cell.cellIndex + line.length <= 3);
  if (!fits) {
    document.getElementById("import").open = true;
    pasted.value = text;
    pasted.focus();
    return pasted;
  }
  let row = cell.parentElement;
  for (const line of lines) {
    line.forEach((value, n) => (row.cells[cell.cellIndex + n].firstElementChild.value = value));
    row = rowAfter(row);
  }
  return cell.firstElementChild;
}

// They are sent as a form, so that the site draws as many rows as they need.
function offerUnsaved(fields) {
  const notice = document.getElementById("unsaved");
  notice.hidden = false;
  document.getElementById("discard").addEventListener("click", () => {
    localStorage.removeItem(key);
    notice.hidden = true;
  });
  document.getElementById("bring-back").addEventListener("click", () => {
    const again = Object.assign(document.createElement("form"), { method: "post", action: form.action });
    for (const [name, value] of [...fields, ["csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value]]) {
      again.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.appendChild(again).submit();
  });
}

form.addEventListener("input", ({ target }) => {
  if (target.closest("td")) rowAfter(target.closest("tr"));
  if (/^role\d$/.test(target.name)) nameRole(target);
  target.ariaInvalid = null;
  target.closest(".issue")?.classList.remove("spare");
  if (!NOT_IN_THE_DRAWING.test(target.name)) form.dispatchEvent(new Event("table-changed"));
  keep();
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input:not([type=file])")) return;
  event.preventDefault();
  const cell = event.target.closest("td");
  if (cell) rowAfter(cell.parentElement)?.cells[cell.cellIndex].firstElementChild.focus();
});

form.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (isTooLarge(new Blob([text]).size)) return event.preventDefault();
  if (!event.target.closest(".issue") || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  pasteCells(event.target.closest("td"), text).dispatchEvent(new Event("input", { bubbles: true }));
});

upload.addEventListener("change", () => {
  if (isTooLarge(upload.files[0]?.size)) upload.value = "";
  else if (upload.files.length) form.requestSubmit(fill);
});

// After a sign-in has ended, the answer is the sign-in page.
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.xhr.responseURL.endsWith(detail.requestConfig.path)) detail.shouldSwap = false;
});

if ("unsaved" in form.dataset) keep();
else if (localStorage.getItem(key)) offerUnsaved(JSON.parse(localStorage.getItem(key)));
