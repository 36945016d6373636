// Fills in the review once the bots have worked it out.

const FIRST_WAIT_MS = 700;
const LONGEST_WAIT_MS = 8000;

async function follow() {
  for (let wait = FIRST_WAIT_MS; document.querySelector("#review[data-pending]"); wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const response = document.hidden ? null : await fetch(location.href).catch(() => null);
    if (response?.ok) update(new DOMParser().parseFromString(await response.text(), "text/html"));
  }
}

function update(page) {
  const [shown, fresh] = [document, page].map((each) => each.querySelector("#review"));
  if (!fresh || fresh.isEqualNode(shown)) return;
  shown.replaceWith(fresh);
  const coaching = page.querySelector("#coach");
  if (coaching) document.querySelector("#coach").href = coaching.getAttribute("href");
  const turn = page.querySelector(".moment:has(.turning)");
  if (turn) document.querySelector(`#${turn.id} .deed`)?.replaceWith(turn.querySelector(".deed"));
}

document.addEventListener("replay-ready", follow);
follow();
