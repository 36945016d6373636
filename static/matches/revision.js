// Loads the page again once staff hide a message or a name changes, so that it leaves the screen.

const { revisionAt } = document.querySelector("#match").dataset;
const POLL_MS = 20_000;

async function checkRevision() {
  // A live page is sent the revision with its moves.
  if (document.hidden || document.querySelector("#poll")) return;
  const response = await fetch(revisionAt).catch(() => null);
  if (response?.ok && (await response.text()) !== document.querySelector("#match").dataset.revision) location.reload();
}

setInterval(checkRevision, POLL_MS);
document.addEventListener("visibilitychange", checkRevision);
addEventListener("focus", checkRevision);
