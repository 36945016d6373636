// Fills in the parts of a page that the server is still working out. A part that keeps changing
// gives the milliseconds between polls as its `data-pending`. A part with `data-from` is asked for
// there, and not with the whole page. A link with `data-follow` that arrives in a part is followed.

const FIRST_WAIT_MS = 700;
const LONGEST_WAIT_MS = 8000;
const LONGEST_WAIT_FOR_A_PART_MS = 2000;
const NOT_READY = 202;

const pending = () => [...document.querySelectorAll("[data-pending]")];

async function follow() {
  for (let wait = FIRST_WAIT_MS; pending().length; wait *= 1.3) {
    const { dataset } = pending()[0];
    const longest = dataset.from ? LONGEST_WAIT_FOR_A_PART_MS : LONGEST_WAIT_MS;
    await new Promise((resolve) => setTimeout(resolve, dataset.pending || Math.min(wait, longest)));
    if (document.hidden) continue;
    const addresses = new Set(pending().map(addressOf));
    await Promise.all([...addresses].map((address) => refresh(address).catch(() => null)));
  }
}

const addressOf = (part) => part.dataset.from ?? location.href;

async function refresh(address) {
  const response = await fetch(address);
  if (!response.ok) return;
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const shown of pending().filter((part) => addressOf(part) === address)) {
    if (response.status !== NOT_READY) update(shown, page.getElementById(shown.id));
    else if (text) shown.querySelector(".waiting").textContent = text;
  }
}

function update(shown, fresh) {
  // Only on a change: replacing a part takes away the focus, or a button from under a finger.
  if (fresh && fresh.textContent !== shown.textContent) shown.replaceWith(fresh);
  else if (!fresh?.hasAttribute("data-pending")) shown.removeAttribute("data-pending");
  if (!shown.querySelector("[data-follow]")) fresh?.querySelector("[data-follow]")?.click();
}

document.addEventListener("replay-ready", follow);
follow();
