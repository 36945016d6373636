// What every page needs. Nothing here is essential: forms work without it.

export const TYPED = "sideline:typed:";

// The server names the form whose text it has taken, so the copy kept here can go.
for (const notice of document.querySelectorAll("[data-taken]:not([data-taken=''])")) {
  for (const storage of [localStorage, sessionStorage]) storage.removeItem(TYPED + notice.dataset.taken);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  // A second click would cancel the first one's reply, and with it a sign-in cookie.
  if (Date.now() - Number(form.dataset.sentAt ?? 0) < 5000) event.preventDefault();
  else form.dataset.sentAt = Date.now();

  if ("forget" in form.dataset) {
    for (const storage of [localStorage, sessionStorage]) {
      const keys = Object.keys(storage).filter((key) => key.startsWith(TYPED + form.dataset.forget));
      keys.forEach((key) => storage.removeItem(key));
    }
  }
});

addEventListener("pageshow", () => {
  for (const form of document.forms) delete form.dataset.sentAt;
});
