// Counts characters, and keeps what was typed in this tab until the server has it.

const PREFIX = "sideline:typed:";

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
  const key = PREFIX + form.dataset.keep;
  const fields = [...form.querySelectorAll("textarea, input[type=text]")];
  const versionOf = (field) => form.elements[`${field.name}_version`];
  const plain = (text) => text.replace(/\s+/g, " ").trim();
  const kept = JSON.parse(sessionStorage.getItem(key)) ?? {};

  const store = () => {
    const changed = fields.filter((field) => field.value !== field.defaultValue);
    const typed = changed.map((field) => [field.name, [field.value, versionOf(field)?.value]]);
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(typed)));
  };

  // A notice of success means that the last thing sent was saved.
  if (!document.querySelector(".notice.success")) {
    for (const field of fields) {
      const [text, version] = kept[field.name] ?? [];
      if (text === undefined || plain(text) === plain(field.defaultValue)) continue;
      field.value = text;
      // The version that it was typed over, so that a stale tab is still known to be stale.
      if (version) versionOf(field).value = version;
      field.closest("details")?.setAttribute("open", "");
    }
  }
  store();
  form.addEventListener("input", store);
  document.querySelector("[data-forget]")?.addEventListener("submit", () => {
    sessionStorage.removeItem(key);
  });
}

document.querySelectorAll("form[data-keep]").forEach(keepTyping);
document.querySelectorAll("textarea[data-limit]").forEach(countCharacters);
