// Fills in the parts of a page that the server is still working out. A part that keeps changing
// gives the milliseconds between polls as its `data-pending`. A link with `data-follow` that
// arrives in one is followed.

const FIRST_WAIT_MS = 700;
const LONGEST_WAIT_MS = 8000;

async function follow() {
  for (let wait = FIRST_WAIT_MS; document.querySelector("[data-pending]"); wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
    await new Promise((resolve) => setTimeout(resolve, document.querySelector("[data-pending]").dataset.pending || wait));
    const response = document.hidden ? null : await fetch(location.href).catch(() => null);
    if (response?.ok) update(new DOMParser().parseFromString(await response.text(), "text/html"));
  }
}

function update(page) {
  for (const shown of document.querySelectorAll("[data-pending]")) {
    const fresh = page.getElementById(shown.id);
    // Only on a change: replacing a part takes away the focus, or a button from under a finger.
    if (fresh && fresh.textContent !== shown.textContent) shown.replaceWith(fresh);
    else if (!fresh?.hasAttribute("data-pending")) shown.removeAttribute("data-pending");
    if (!shown.querySelector("[data-follow]")) fresh?.querySelector("[data-follow]")?.click();
  }
}

document.addEventListener("replay-ready", follow);
follow();
