// Follows a running match: by server-sent events, or by polling while those are not to be had.

import { playScene, swapScene } from "./scene.js";

const { live, revision, stream } = document.querySelector("#match").dataset;
const POLL_MS = 1000;
const HIDDEN_POLL_MS = 10_000;
const STREAM_RETRY_MS = 10_000;
const BACKLOG_MS = 4000;
const LONGEST_TURN_MS = 1500;

const cursor = () => document.querySelector("#poll").dataset.cursor;

// A browser has six connections to a host, and a stream keeps one. So the tab that was opened,
// shown or focused last has the only stream, and tells the others to poll.
const otherTabs = new BroadcastChannel("live-match");
let streamFrom = Infinity;
let stopWaiting = () => {};

function leaveStream() {
  streamFrom = Infinity;
  stopWaiting();
}

function takeStream() {
  otherTabs.postMessage("taken");
  if (streamFrom < Infinity) return;
  streamFrom = 0;
  stopWaiting();
}

const pause = () =>
  new Promise((resolve) => {
    stopWaiting = resolve;
    setTimeout(resolve, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
  });

// The page follows the moves until the reader scrolls up, and again once they come back down.
let isFollowing = true;
let lastScroll = scrollY;

function onScroll() {
  const isAtTheEnd = document.querySelector("#poll").getBoundingClientRect().top < innerHeight;
  if (isAtTheEnd || scrollY < lastScroll) isFollowing = isAtTheEnd;
  lastScroll = scrollY;
}

const newestLine = () => [...document.querySelectorAll("#log > li:not([hidden])")].at(-1);

// The end of the talk comes into view, unless that would push the newest line under the stage.
function follow() {
  if (!isFollowing) return;
  const overhang = document.querySelector(".talk").getBoundingClientRect().bottom - innerHeight;
  if (overhang > 0) scrollBy(0, overhang);
  newestLine()?.scrollIntoView({ block: "nearest" });
  lastScroll = scrollY;
}

// Messages that were sent at once would not fit on a screen together, so they take turns.
let turnTimer = null;

function showNextLines() {
  const lines = [...document.querySelector("#log").children];
  const messages = lines.filter((line) => line.hidden && line.querySelector(".say"));
  const isCrowded = messages.length > 1;
  const end = isCrowded ? lines.indexOf(messages[0]) : lines.length - 1;
  for (const line of lines.slice(0, end + 1)) line.hidden = false;
  playScene(document.querySelector("#scene"), end);
  turnTimer = isCrowded ? setTimeout(showNextLines, Math.min(LONGEST_TURN_MS, BACKLOG_MS / messages.length)) : null;
  follow();
}

function append(html) {
  const log = document.querySelector("#log");
  const known = log.children.length;
  htmx.swap(log, html, { swapStyle: "none" });
  for (const line of [...log.children].slice(known)) line.hidden = true;
  const lastShown = [...log.children].findLastIndex((line) => !line.hidden);
  const nextScene = document.querySelector("#next-scene");
  if (nextScene.hasChildNodes()) swapScene(document.querySelector("#scene"), nextScene, lastShown);
  nextScene.replaceChildren();
  if (!turnTimer && log.children.length > known) showNextLines();
  // What is on screen may have been hidden or renamed since.
  if (document.querySelector("#poll").dataset.revision !== revision) location.reload();
}

// Only one source is ever open, and each starts from the page's own cursor, so nothing repeats.
const listen = () =>
  new Promise((resolve) => {
    const source = new EventSource(`${stream}?after=${cursor()}`);
    stopWaiting = () => resolve(source.close());
    source.onopen = () => (document.querySelector("#offline").hidden = true);
    source.onmessage = (message) => append(message.data);
    source.addEventListener("over", stopWaiting);
    source.onerror = () => {
      streamFrom = Date.now() + STREAM_RETRY_MS;
      stopWaiting();
    };
  });

async function pollFindsTheEnd() {
  const response = await fetch(`${live}?after=${cursor()}`).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  document.querySelector("#offline").hidden = html !== null;
  if (html === null) return false;
  if (!response.redirected) {
    append(html);
    return false;
  }
  // The last move is on screen for a moment before the result takes its place.
  if (isFollowing && !document.hidden) await new Promise((resolve) => setTimeout(resolve, LONGEST_TURN_MS));
  whileLive.abort();
  clearTimeout(turnTimer);
  htmx.swap("#match", html, { swapStyle: "outerHTML" }, { select: "#match" });
  document.dispatchEvent(new CustomEvent("replay-ready", { detail: { isFollowing } }));
  return true;
}

const whileLive = new AbortController();
const { signal } = whileLive;
const onShownOrHidden = () => (document.hidden ? leaveStream() : takeStream());
otherTabs.addEventListener("message", leaveStream, { signal });
document.addEventListener("visibilitychange", onShownOrHidden, { signal });
addEventListener("focus", takeStream, { signal });
addEventListener("scroll", onScroll, { signal });
// A stream that has lost its network can stay silent for minutes.
addEventListener("offline", leaveStream, { signal });
addEventListener("online", takeStream, { signal });
onShownOrHidden();
document.fonts.ready.then(follow);
// A seat's form comes, grows and goes, and so does a phone's keyboard.
if (document.querySelector("#move")) {
  // Someone who has scrolled on, through a long brief or form, is left where they are.
  const isPastTheTalk = () => newestLine()?.getBoundingClientRect().top < -1;
  // A frame later, when the stage has been measured again.
  const refit = () => requestAnimationFrame(() => signal.aborted || isPastTheTalk() || follow());
  const sizes = new ResizeObserver(refit);
  for (const part of document.querySelectorAll("#move, #scene")) sizes.observe(part);
  addEventListener("resize", refit, { signal });
}

do await (Date.now() >= streamFrom ? listen() : pause());
while (!(await pollFindsTheEnd()));
