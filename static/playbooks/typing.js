// Counts characters, and keeps what was typed in this browser until the server has it.
import { TYPED } from "../site.js";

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

function keepTyping(form) {
  const key = TYPED + form.dataset.keep;
  const controls = [...form.querySelectorAll("textarea, [type=text], [type=radio]")];
  const isChanged = (control) =>
    control.type === "radio"
      ? control.checked && !control.defaultChecked
      : control.value !== control.defaultValue;
  // The version that a text was typed over, so that a stale tab is still known to be stale.
  const versionOf = (name) => form.elements[`${name}_version`];

  const store = () => {
    const typed = controls.filter(isChanged).map(({ name, value }) => [name, value, versionOf(name)?.value]);
    if (typed.length) localStorage.setItem(key, JSON.stringify(typed));
    else localStorage.removeItem(key);
  };

  for (const [name, text, version] of JSON.parse(localStorage.getItem(key)) ?? []) {
    const field = form.elements.namedItem(name);
    if (!field || field.value === text) continue;
    const line = field.dataset?.suggestion;
    field.value = line && !text.includes(line) ? `${text.trimEnd()}\n${line}` : text;
    if (version) versionOf(name).value = version;
    field.closest?.("details")?.setAttribute("open", "");
    document.querySelector("#unsaved")?.removeAttribute("hidden");
    addEventListener("load", () => form.dispatchEvent(new Event("input")), { once: true });
  }
  store();
  form.addEventListener("input", store);
  form.addEventListener("submit", store);
}

document.querySelectorAll("form[data-keep]").forEach(keepTyping);
document.querySelectorAll("textarea[data-limit]").forEach(countCharacters);
document.querySelectorAll("[data-suggestion]").forEach((area) => (area.scrollTop = area.scrollHeight));
