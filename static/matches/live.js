// Follows a running match: by server-sent events, or by polling while those are not to be had.

const { live, revision, stream } = document.querySelector("#match").dataset;
const POLL_MS = 1000;
const HIDDEN_POLL_MS = 10_000;
const STREAM_RETRY_MS = 10_000;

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

function keepingUp(change, follow, block) {
  change();
  if (isFollowing) document.querySelector(follow)?.scrollIntoView({ block });
}

function append(html) {
  keepingUp(() => htmx.swap("#log", html, { swapStyle: "none" }), "#poll", "nearest");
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
  whileLive.abort();
  htmx.swap("#match", html, { swapStyle: "outerHTML" }, { select: "#match" });
  keepingUp(() => document.dispatchEvent(new Event("replay-ready")), "#result", "start");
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

do await (Date.now() >= streamFrom ? listen() : pause());
while (!(await pollFindsTheEnd()));
