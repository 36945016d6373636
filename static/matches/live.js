// Follows a running match: by server-sent events, or by polling while those are not to be had.

const { live, stream } = document.querySelector("#match").dataset;
const POLL_MS = 1000;
const POLLS_BETWEEN_STREAMS = 10;

const cursor = () => document.querySelector("#poll").dataset.cursor;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function keepingUp(change, follow) {
  const wasAtTheEnd = document.querySelector("#poll").getBoundingClientRect().top < innerHeight;
  change();
  if (wasAtTheEnd) document.querySelector(follow)?.scrollIntoView({ block: "nearest" });
}

const append = (html) => keepingUp(() => htmx.swap("#log", html, { swapStyle: "none" }), "#poll");

// Only one source is ever open, and each starts from the page's own cursor, so nothing repeats.
const listen = () =>
  new Promise((resolve) => {
    const source = new EventSource(`${stream}?after=${cursor()}`);
    const stop = () => resolve(source.close());
    source.onmessage = (message) => append(message.data);
    source.onerror = stop;
    source.addEventListener("over", stop);
  });

async function pollFindsTheEnd() {
  const response = await fetch(`${live}?after=${cursor()}`).catch(() => null);
  if (!response?.ok) return false;
  const html = await response.text();
  if (!response.redirected) {
    append(html);
    return false;
  }
  keepingUp(() => htmx.swap("#match", html, { swapStyle: "outerHTML" }, { select: "#match" }), "#review");
  document.dispatchEvent(new Event("replay-ready"));
  return true;
}

for (let polls = 0; ; polls++) {
  await (polls % POLLS_BETWEEN_STREAMS ? pause(POLL_MS) : listen());
  if (await pollFindsTheEnd()) break;
}
