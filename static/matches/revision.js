// Loads the page again once staff hide a message or a name changes, so that it leaves the screen.

const { revisionAt } = document.querySelector("#match").dataset;
const LOOK_MS = 20_000;

async function look() {
  // A live page hears of it with its moves.
  if (document.hidden || document.querySelector("#poll")) return;
  const response = await fetch(revisionAt).catch(() => null);
  if (response?.ok && (await response.text()) !== document.querySelector("#match").dataset.revision) location.reload();
}

setInterval(look, LOOK_MS);
document.addEventListener("visibilitychange", look);
addEventListener("focus", look);
