// Sends the editor's words to the site, where drafts live. This browser holds them only until they arrive.
import { TYPED } from "../site.js";

const PAUSE = 800;
const RETRY = 5000;
// A page that is loading now may have been drawn without the words, and needs the copy to find out.
const LINGER = 10000;
const [NEWS, NO_NEWS, TOO_LONG] = [201, 204, 413];

// Not randomUUID, which a site served over plain HTTP does not have.
const newKey = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// What any tab has typed for this agent and not delivered, by "agent:game:tab".
function undelivered(agent) {
  const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(`${TYPED}${agent}:`));
  for (const key of keys()) {
    const typed = JSON.parse(localStorage.getItem(key));
    if (!Array.isArray(typed)) continue;
    // The first release stored [name, text, version] for each field, and this may be the only copy.
    const fields = { tab: newKey(), sequence: 1 };
    for (const [name, text, version] of typed) Object.assign(fields, { [name]: text, [`${name}_version`]: version ?? "" });
    localStorage.setItem(`${key}:${fields.tab}`, JSON.stringify(fields));
    localStorage.removeItem(key);
  }
  return keys().map((key) => [key, localStorage.getItem(key)]);
}

function withTab(address, tab) {
  const url = new URL(address);
  url.searchParams.set("tab", tab);
  return url;
}

export function autosave(form) {
  const [agent, game] = form.dataset.keep.split(":");
  const { tab, sequence, csrfmiddlewaretoken: token } = form.elements;
  const warning = document.querySelector("#unsent");
  const rememberTab = () => history.replaceState(null, "", withTab(form.action, tab.value));
  const keyOf = (tabKey) => `${TYPED}${form.dataset.keep}:${tabKey}`;
  let timer;

  // A refused form comes back with its tab, whose drafts a reload must show.
  if (tab.value) rememberTab();
  tab.value = newKey();
  sequence.value = 0;
  // Otherwise the browser puts words of its own memory over the draft after a reload.
  form.autocomplete = "off";

  async function deliver([key, typed]) {
    const fields = JSON.parse(typed);
    const url = form.dataset.autosave.replace(`/coach/${game}/`, `/coach/${key.split(":").at(-2)}/`);
    const body = new URLSearchParams({ ...fields, drawn_at: form.dataset.drawnAt, [token.name]: token.value });
    const { status } = await fetch(url, { method: "POST", body, redirect: "error" }).catch(() => ({}));
    const forget = () => localStorage.getItem(key) === typed && localStorage.removeItem(key);
    if (status === NEWS || status === NO_NEWS) fields.tab === tab.value ? setTimeout(forget, LINGER) : forget();
    return { key, fields, status };
  }

  async function deliverAll(entries) {
    const results = await Promise.all(entries.map(deliver));
    const hasFailed = results.some(({ status }) => ![NEWS, NO_NEWS, TOO_LONG].includes(status));
    const isTooLong = results.some(({ fields, status }) => status === TOO_LONG && fields.tab === tab.value);
    warning.hidden = !hasFailed && !isTooLong;
    warning.textContent = isTooLong
      ? "This is too long to keep as a draft, so only this browser has it."
      : "Some of your words have not reached the site. This browser has them, and will keep trying.";
    if (hasFailed) later(() => deliverAll(undelivered(agent)), RETRY);
    if (sequence.value === "0") catchUp(results);
  }

  // Brings words delivered for other tabs into a page in which nothing has been typed yet.
  function catchUp(results) {
    const ofThisGame = results.filter(({ key }) => key.startsWith(keyOf("")));
    const tooLong = ofThisGame.find(({ status }) => status === TOO_LONG);
    if (tooLong) takeOver(tooLong);
    else if (results.some(({ status }) => status === NEWS)) {
      const own = new URL(location).searchParams.get("tab") ?? ofThisGame.findLast(({ status }) => status === NEWS)?.fields.tab;
      if (own) history.replaceState(null, "", withTab(location, own));
      location.reload();
    }
  }

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function hold() {
    sequence.value = Number(sequence.value) + 1;
    const { [token.name]: _, ...fields } = Object.fromEntries(new FormData(form));
    const entry = [keyOf(tab.value), JSON.stringify(fields)];
    later(() => deliverAll([...new Map([...undelivered(agent), entry])]), PAUSE);
    if (sequence.value === "1") rememberTab();
    localStorage.setItem(...entry);
  }

  function takeOver({ key, fields }) {
    for (const [name, value] of Object.entries(fields)) {
      if (name in form.elements && name !== tab.name && name !== sequence.name) form.elements[name].value = value;
    }
    localStorage.removeItem(key);
    for (const area of form.querySelectorAll("textarea")) area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  form.addEventListener("input", hold);
  form.addEventListener("submit", () => {
    hold();
    // The form is on its way, and must arrive before its copy does.
    clearTimeout(timer);
  });
  // On a slow connection the coach can type before this script has loaded.
  if ([...form.querySelectorAll("textarea, [type=text]")].some((each) => each.value !== each.defaultValue)) hold();
  else deliverAll(undelivered(agent));
}
