// Stepping, playing and the switch. Without this script the page is the whole replay, top to bottom.

import { showScene } from "./scene.js";

const HIGHLIGHTS_MS = 19_000;
const LONGEST_LINE_MS = 8000;
// How far down the room for the talk the eye rests.
const READING_DEPTH = 0.35;
const GAP_PX = 8;
const FOOT_PX = 72;

const find = (selector) => document.querySelector(selector);
const button = (name) => find(`[data-go=${name}]`);
const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// A page opens on the first message, so that the stage shows what is at the top of the talk.
let lines, first, opening, last, current;
let timer = null;
let isInHighlights = false;
// Where this script left the page. Any other position is the reader's own scrolling.
let restingAt = scrollY;

const isStepping = () => find("#match").classList.contains("stepping");
const isAsOpened = () => !isStepping() && current === opening;
const showsSecrets = () => find(".switch").ariaChecked === "true";
const highlights = () => button("highlights")?.dataset.lines.split(" ") ?? [];
const indexOf = (id) => lines.findIndex((line) => line.id === id);
const wordsOf = (line, parts) => [...line.querySelectorAll(parts)].map((part) => part.textContent).join(" ");

// On a phone the stage lies over the talk. On a desktop it stands beside it.
function coveredHeight() {
  const stage = find(".stage");
  const isOver = stage.offsetWidth > innerWidth * 0.8 && getComputedStyle(stage).position === "sticky";
  return isOver ? stage.offsetHeight : 0;
}

function readLines() {
  lines = [...find("#log").children];
  first = Number(find("#chat").dataset.opening);
  opening = Math.max(first, lines.findIndex((line) => line.querySelector(".say")));
  last = lines.length - 1;
  Object.assign(find(".scrubber input"), { min: first, max: last });
  const marks = highlights().map(indexOf).filter((index) => index >= first).map((index) => {
    const mark = document.createElement("i");
    mark.style.left = `${(100 * (index - first)) / (last - first || 1)}%`;
    return mark;
  });
  find(".key-moments").replaceChildren(...marks);
}

// A site that draws a preview is never sent the part after the #, so its card shows the best lie.
// A link to a bluff asks for that bluff.
function linkTo(line) {
  const url = new URL(location.pathname, location.href);
  const view = new URLSearchParams(location.search).get("view");
  if (view && !showsSecrets()) url.searchParams.set("view", view);
  if (line?.querySelector(".bluff")) url.searchParams.set("move", line.id);
  url.hash = line?.id ?? "";
  return url.href;
}

function show(index, isShown = () => true) {
  current = Math.max(first, Math.min(index, last));
  showScene(find("#scene"), current);
  lines.forEach((line, each) => {
    line.hidden = !isShown(each);
    line.classList.toggle("current", each === current);
  });
  find("#match").classList.toggle("stepping", lines.some((line) => line.hidden));
  const scrubber = find(".scrubber input");
  scrubber.value = current;
  scrubber.ariaValueText = wordsOf(lines[current], ".action");
  scrubber.style.setProperty("--played", `${(100 * (current - first)) / (last - first || 1)}%`);
  if (find("#share")) find("#share").dataset.share = linkTo(current > first && !isAsOpened() ? lines[current] : null);
}

const soFar = (index) => index <= current;

function scrollToTopOf(element) {
  element.scrollIntoView({ block: "start" });
  restingAt = scrollY;
}

// The line comes to rest at the foot of the screen, as in a chat, with its start clear of the stage.
// The stage goes to the top at once, so that its buttons stay under the finger from then on.
function scrollToCurrent(behavior = "instant") {
  const { top, bottom } = lines[current].getBoundingClientRect();
  const wanted = Math.min(bottom + FOOT_PX - innerHeight, top - coveredHeight() - GAP_PX);
  scrollBy({ top: Math.max(wanted, find("#match > header").getBoundingClientRect().bottom + GAP_PX), behavior });
  restingAt = scrollY;
}

function step(index, isShown = soFar) {
  show(index, isShown);
  const line = lines[current];
  find(".controls [role=status]").textContent = wordsOf(line, ".action, .aside, .say, .truth");
  history.replaceState(null, "", `#${line.id}`);
  scrollToCurrent(isStepping() && timer && !isCalm() ? "smooth" : "instant");
}

function showResult() {
  show(last);
  if (find("#result")) scrollToTopOf(find("#result"));
}

function pause() {
  timer = clearTimeout(timer);
  isInHighlights = false;
  button("play").ariaLabel = "Play";
  if (button("highlights")) button("highlights").textContent = "Highlights";
}

function after(ms, next) {
  timer = setTimeout(next, ms);
  button("play").ariaLabel = "Pause";
}

function finish() {
  pause();
  history.replaceState(null, "", location.pathname + location.search);
  showResult();
}

function playFrom(index) {
  step(index);
  const readingTime = 700 + 28 * wordsOf(lines[current], ".aside, .say, .truth").length;
  after(Math.min(readingTime, LONGEST_LINE_MS), current === last ? finish : () => playFrom(current + 1));
}

async function playHighlights() {
  if (!showsSecrets() && !(await switchSecrets())) return;
  pause();
  isInHighlights = true;
  const chosen = highlights().map(indexOf);
  const play = (place) => {
    step(chosen[place], (each) => each <= current && chosen.includes(each));
    button("highlights").textContent = `${place + 1} of ${chosen.length}`;
    after(HIGHLIGHTS_MS / chosen.length, place + 1 < chosen.length ? () => play(place + 1) : finish);
  };
  play(0);
}

function go(name) {
  const [wasPlaying, wasInHighlights] = [Boolean(timer), isInHighlights];
  pause();
  if (name === "back") step(current - 1);
  if (name === "next") step(current + 1);
  if (name === "play" && !wasPlaying) playFrom(current === last || isAsOpened() ? first : current + 1);
  if (name === "highlights" && !wasInHighlights) playHighlights();
  if (name === "rest") {
    show(current);
    restingAt = scrollY;
    button("next").focus({ preventScroll: true });
  }
}

// A link may be to a line that this view lacks. The nearest line in time then stands in.
function nearest(id) {
  const stepOf = (each) => Number(each.match(/^(?:move|step)-(\d+)-/)?.[1]);
  const candidates = [
    indexOf(id),
    lines.findIndex((line) => stepOf(line.id) === stepOf(id)),
    lines.findLastIndex((line) => stepOf(line.id) < stepOf(id)),
  ];
  return candidates.find((index) => index >= 0) ?? -1;
}

function followLink(id, isShown) {
  const [index, target] = [nearest(id), document.getElementById(id)];
  pause();
  if (index >= 0) {
    show(index, isShown);
    scrollToCurrent();
  } else if (target?.closest(".afterwards")) {
    show(last);
    scrollToTopOf(target);
  }
}

// The server makes each view, so the other one is fetched, and put in at the same step.
async function switchSecrets() {
  const control = find(".switch");
  const address = `${location.pathname}?view=${control.value}`;
  const response = await fetch(address).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  if (html === null) {
    location.assign(address + location.hash);
    return false;
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  const [{ id }, wasStepping, wasAtStart] = [lines[current], isStepping(), isAsOpened()];
  const { top } = lines[current].getBoundingClientRect();
  for (const part of ["#scene", "#chat", "#review"]) find(part)?.replaceWith(page.querySelector(part));
  const fresh = page.querySelector(".switch");
  Object.assign(control, { value: fresh.value, ariaChecked: fresh.ariaChecked });
  history.replaceState(null, "", address + location.hash);
  readLines();
  // A secret line that was switched off and on again is still the step, since the address kept it.
  const linked = location.hash.slice(1);
  const index = wasStepping && indexOf(linked) >= 0 ? indexOf(linked) : nearest(id);
  show(wasAtStart ? opening : index, wasStepping ? soFar : undefined);
  if (wasStepping) scrollToCurrent();
  else if (!wasAtStart) scrollBy(0, lines[current].getBoundingClientRect().top - top);
  restingAt = scrollY;
  return true;
}

// While the whole talk is shown, the stage keeps up with the line that is being read.
function followReader() {
  if (isStepping() || timer || Math.abs(scrollY - restingAt) < 1) return;
  restingAt = -Infinity;
  const covered = coveredHeight();
  const eye = Math.min(covered + READING_DEPTH * (innerHeight - covered), find("#log").getBoundingClientRect().top + 2 * scrollY - 1);
  const index = Math.max(opening, lines.findLastIndex((line) => line.getBoundingClientRect().top < eye));
  if (index !== current) show(index);
}

function enhance() {
  readLines();
  show(opening);
  find("#match").addEventListener("click", ({ target }) => {
    const [control, line, link] = ["[data-go]", "#log > li", "a[href^='#']"].map((each) => target.closest(each));
    if (control) go(control.dataset.go);
    // A link to where the address already points changes no hash.
    else if (link?.hash === location.hash) followLink(link.hash.slice(1));
    else if (line && !timer && !isStepping()) {
      show(lines.indexOf(line));
      restingAt = scrollY;
    }
  });
  find(".scrubber input").addEventListener("input", ({ target }) => {
    pause();
    step(Number(target.value));
  });
  find("#secrets")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const wasPlaying = timer && !isInHighlights;
    pause();
    if ((await switchSecrets()) && wasPlaying && !timer) playFrom(current);
  });
  document.addEventListener("keydown", (event) => {
    const name = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (name && isPlain && !event.target.matches("input, textarea, select, .scrolls")) go(name);
  });
  addEventListener("hashchange", () => followLink(location.hash.slice(1)));
  addEventListener("scroll", followReader, { passive: true });
}

function measureStage() {
  const measure = () => document.documentElement.style.setProperty("--covered", `${coveredHeight()}px`);
  new ResizeObserver(measure).observe(find(".stage"));
  measure();
}

document.addEventListener("replay-ready", ({ detail }) => {
  measureStage();
  enhance();
  if (detail.isFollowing) showResult();
  else show(last);
});

measureStage();
if (find(".controls")) {
  enhance();
  const linked = location.hash.slice(1) || new URLSearchParams(location.search).get("move") || "";
  const open = () => followLink(linked, soFar);
  open();
  // The browser scrolls to the hash as well, and the typeface moves the lines.
  if (linked) addEventListener("load", () => document.fonts.ready.then(() => current === nearest(linked) && !timer && open()));
}
