// Moves the drawing of a match. Each function takes a `.scene`, or an element that holds one.

const sceneIn = (element) => (element.matches?.(".scene") ? element : element.querySelector(".scene"));

export function showScene(element, lineIndex) {
  for (const piece of sceneIn(element).querySelectorAll("[data-from]")) {
    const { from, until = Infinity } = piece.dataset;
    piece.toggleAttribute("hidden", lineIndex < from || lineIndex >= until);
  }
}

// The old scene stays in the page, and takes the new one's content.
export function swapScene(element, newElement) {
  sceneIn(element).replaceChildren(...sceneIn(newElement).childNodes);
}
