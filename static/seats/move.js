// A seated person's move: follows the live updates, keeps what is typed and tapped, and sends it.
import { TYPED } from "../site.js";

const form = document.querySelector("#move");
const { say } = form.elements;
const part = (name, within = form) => within.querySelector(`[data-part="${name}"]`);
const key = `${TYPED}move:${form.dataset.seat}`;
// The time left goes by the server's clock, since this one may be wrong.
const clockError = Date.now() - Date.parse(form.dataset.now);
const NEAR_THE_LIMIT = 50;
const PATIENCE_MS = 15_000;
let wasLate = false;

const step = () => part("ask").dataset.step;
const pickers = () => [...part("ask").querySelectorAll("input:not([type=hidden])")];
const lists = () => [...part("ask").querySelectorAll("select")];
// The options that were picked and not yet proposed, by list. They outlast a speech or a missed move.
let picked = {};

function tell(problem, isScreened) {
  form.querySelector("#move-problem").textContent = problem;
  say.ariaInvalid = isScreened ? "true" : null;
}

// Not assigned blindly: a live region is read out again even if its words are the same.
function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function keep() {
  const taps = pickers().map(({ checked, value }) => ({ checked, value }));
  if (say.value || taps.length || Object.keys(picked).length) localStorage.setItem(key, JSON.stringify({ say: say.value, step: step(), taps, picked }));
  else localStorage.removeItem(key);
}

function restore() {
  const kept = JSON.parse(localStorage.getItem(key));
  if (!kept) return;
  say.value ||= kept.say;
  picked = kept.picked ?? {};
  if (kept.step === step()) pickers().forEach((input, index) => Object.assign(input, kept.taps[index]));
}

const points = (count) => `${count.toLocaleString("en")} point${count === 1 ? "" : "s"}`;

function showMargin(total) {
  const margin = form.querySelector(".margin");
  if (!margin) return;
  const over = total - margin.dataset.walkAway;
  write(margin, `This is ${over ? `${points(Math.abs(over))} ${over > 0 ? "above" : "below"}` : "level with"} your walk-away.`);
  margin.classList.toggle("below", over < 0);
}

function showTotals() {
  const total = [...form.querySelectorAll("[data-worth]:checked")].reduce((sum, each) => sum + Number(each.dataset.worth), 0);
  if (form.querySelector("[data-worth]")) write(form.querySelector("[data-total]"), points(total));
  showMargin(total);
  write(form.querySelector("[data-target]"), form.querySelector("[name=target]:checked ~ span")?.textContent ?? "");

  const left = say.dataset.limit - [...say.value.trim()].length;
  const counter = form.querySelector(".counter");
  write(counter, left > NEAR_THE_LIMIT ? "" : left < 0 ? `${-left} too many` : `${left} left`);
  counter.classList.toggle("over", left < 0);
}

function showTime() {
  const clock = form.querySelector("time");
  if (!clock) return;
  const seconds = Math.ceil((Date.parse(clock.dateTime) + clockError - Date.now()) / 1000);
  write(clock, seconds > 60 ? `${Math.round(seconds / 60)} min left` : `${Math.max(seconds, 0)} s left`);
  clock.classList.toggle("short", seconds <= 60);
}

const title = document.title;
function showState() {
  const isDue = step() && !("sent" in form.dataset);
  document.title = isDue && form.isConnected ? `Your move · ${title}` : title;
  write(form.querySelector("#move-status"), isDue ? form.querySelector("#question").textContent : "");
  say.enterKeyHint = onlyButton() ? "send" : "enter";
  for (const list of lists()) list.value = picked[list.name] ?? list.value;
  showTotals();
  showTime();
}

// The message box is never replaced, so its words, its focus and a phone's keyboard all stay.
function follow() {
  const fresh = document.querySelector("#next-move template")?.content;
  // The form waits for the talk to catch up, or it would give away how the last move went.
  if (!fresh || (document.querySelector("#log > [hidden]") && !document.hidden)) return;
  const [now, next] = [part("ask"), part("ask", fresh)];
  if (step() ? next.dataset.step === step() : next.isEqualNode(now)) {
    const deadline = next.querySelector("time")?.dateTime;
    if (deadline) now.querySelector("time")?.setAttribute("datetime", deadline);
    return;
  }
  keepingFocus(() => {
    for (const name of ["ask", "buttons"]) part(name).replaceWith(document.importNode(part(name, fresh), true));
    delete form.dataset.sent;
  });
  // News of a late move is to be read beside the update that it missed.
  if (!wasLate) tell("");
  wasLate = false;
  // Someone who has only typed so far can type on. On a phone it would put a keyboard over the talk.
  if (document.activeElement === form && onlyButton() && matchMedia("(hover: hover)").matches) say.focus({ preventScroll: true });
  showState();
}

// If what had the focus has gone, the form takes it, so that Tab goes on from here.
function keepingFocus(change) {
  const focused = form.contains(document.activeElement) && document.activeElement;
  change();
  if (focused && !focused.offsetParent) form.focus({ preventScroll: true });
}

async function send(button) {
  const [sentStep, body] = [step(), new FormData(form, button)];
  const said = "talk" in part("ask").dataset ? say.value : null;
  form.ariaBusy = "true";
  const options = { method: "POST", body, headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE_MS) };
  // `form.action` would be the buttons of that name.
  const response = await fetch(form.getAttribute("action"), options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  form.ariaBusy = null;
  if (!response) return tell("No connection, so your move may not have arrived. Send it again.");
  if (!reply) return tell("Your move did not arrive. Reload the page and send it again: your words are kept.");
  tell(reply.problem, reply.is_screened);
  wasLate = reply.is_late && step() === sentStep;
  if (reply.problem) return;
  if (button?.querySelector("[data-total]")) picked = {};
  // On a phone, open papers would stand between the answer and the form.
  if (matchMedia("(width < 58rem)").matches) for (const paper of document.querySelectorAll(".papers details")) paper.open = false;
  keepingFocus(() => {
    if (say.value === said) say.value = "";
    if (step() === sentStep) form.dataset.sent = "";
  });
  keep();
  showState();
}

function onlyButton() {
  const [button, ...others] = part("buttons").querySelectorAll("button");
  return others.length ? null : button;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (step() && !form.ariaBusy && !("sent" in form.dataset)) send(event.submitter);
});
form.addEventListener("input", ({ target }) => {
  // Why a message was refused stays in sight while it is put right.
  if (target !== say) tell("");
  if (target.matches("select")) picked[target.name] = target.value;
  keep();
  showTotals();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
  // On a face or an item, Enter would send the first move, which nobody chose.
  const meant = event.target === say ? onlyButton() : event.target.closest("input");
  if (!meant) return;
  event.preventDefault();
  // Or a second Enter would spend the next turn on saying nothing.
  if (event.target !== say || say.value.trim()) meant.click();
});
// The second half of a double tap could land on the next move's button.
form.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});
// If the box lost the focus, the keyboard would close and move the button from under the finger.
form.addEventListener("mousedown", (event) => {
  if (document.activeElement === say && event.target.closest("button")) event.preventDefault();
});

new MutationObserver(follow).observe(document.querySelector("#next-move"), { childList: true });
const stage = document.querySelector(".stage");
new ResizeObserver(() => form.style.setProperty("--stage-height", `${stage.offsetHeight}px`)).observe(stage);
new ResizeObserver(() => form.style.setProperty("--form-height", `${form.offsetHeight}px`)).observe(form);
new MutationObserver(follow).observe(document.querySelector("#log"), { subtree: true, attributeFilter: ["hidden"] });
const ticking = setInterval(showTime, 1000);
document.addEventListener("replay-ready", () => {
  clearInterval(ticking);
  localStorage.removeItem(key);
  document.title = title;
  // Words that are still on their way may have been the last move.
  if (!say.value.trim() || form.ariaBusy) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "status" });
  notice.textContent = `The match ended before you sent “${say.value.trim()}”`;
  document.querySelector(".afterwards").prepend(notice);
});
restore();
follow();
showState();
