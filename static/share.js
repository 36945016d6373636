// Share buttons: the device's own sheet, or else a copy. Each names a path, or an element with the text.

const labelTimers = new WeakMap();

function contentOf(button) {
  const { share } = button.dataset;
  if (share.startsWith("#")) return { text: document.querySelector(share).textContent };
  return { url: new URL(share, location.href).href, title: document.title };
}

async function share(button) {
  const content = contentOf(button);
  const words = content.url ?? content.text;
  if (navigator.share) return navigator.share(content).catch(() => {});
  try {
    await navigator.clipboard.writeText(words);
  } catch {
    // A page that is served without TLS has no clipboard.
    return prompt("Copy this:", words);
  }
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = "Copied";
  clearTimeout(labelTimers.get(button));
  labelTimers.set(button, setTimeout(() => (button.textContent = button.dataset.label), 2000));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share]");
  if (button) share(button);
});
