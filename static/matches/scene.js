// Moves the drawing of a match. Each function takes a `.scene`, or an element that holds one.
// The script only sets attributes. The stylesheets turn each change into motion.

const BEAT_MS = 220;
// The last line of an update often clears the table, so the one before it is held.
const HOLD_MS = 1300;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const states = new WeakMap();

const sceneIn = (element) => (element.matches?.(".scene") ? element : element.querySelector(".scene"));

function stateOf(scene) {
  if (!states.has(scene)) states.set(scene, { changes: JSON.parse(scene.dataset.changes) });
  return states.get(scene);
}

// A part's changes are a line and its value in turn.
function valueAt(changes = [], line) {
  let value = "";
  for (let at = 0; changes[at] <= line; at += 2) value = changes[at + 1];
  return String(value);
}

function paint(scene, changes, line, { animate }) {
  scene.classList.toggle("sc-still", !animate);
  for (const element of scene.querySelectorAll("[data-part]")) {
    const { part, sets, is } = element.dataset;
    const value = valueAt(changes[part], line);
    // Not every browser has transitions on SVG's attributes, or a path as a style.
    if (sets === "d") element.setAttribute(sets, value);
    else if (sets) element.style.setProperty(sets, value || "0");
    else if (value !== is) {
      element.dataset.is = value;
      if (animate && !stillness.matches && element.matches("b")) element.animate({ scale: [1.25, 1] }, 250);
    }
  }
  if (animate) return;
  scene.getBoundingClientRect(); // Applies the styles while transitions are off.
  scene.classList.remove("sc-still");
}

export function showScene(element, lineIndex) {
  const scene = sceneIn(element);
  const state = stateOf(scene);
  clearTimeout(state.timer);
  const line = Math.max(Number(scene.dataset.first), lineIndex);
  // The page arrives showing the end, and should not be seen to rewind.
  paint(scene, state.changes, line, { animate: "line" in state });
  state.line = line;
}

// Shows each line in turn, from the one after that on show.
export function playScene(element, lineIndex) {
  const scene = sceneIn(element);
  const state = stateOf(scene);
  const end = Math.min(lineIndex, Number(scene.dataset.last));
  showScene(scene, stillness.matches ? end : Math.min((state.line ?? end) + 1, end));
  if (state.line < end) state.timer = setTimeout(playScene, state.line === end - 1 ? HOLD_MS : BEAT_MS, scene, end);
}

// The old scene stays in the page, takes the new one's content, and plays on as far as that line.
export function swapScene(element, newElement, lineIndex = Infinity) {
  const [scene, fresh] = [element, newElement].map(sceneIn);
  const { changes, timer, line = Number(scene.dataset.last) } = stateOf(scene);
  const follows = scene.dataset.match === fresh.dataset.match && line <= Number(fresh.dataset.last);
  clearTimeout(timer);
  states.delete(scene);
  Object.assign(scene.dataset, fresh.dataset);
  scene.replaceChildren(...fresh.childNodes);
  if (!follows) return;
  paint(scene, changes, line, { animate: false });
  stateOf(scene).line = line;
  playScene(scene, lineIndex);
}
