// Stepping and autoplay. Without this script the page is the whole replay, top to bottom.

function enhance() {
  const controls = document.querySelector(".controls");
  if (!controls) return;
  const match = document.querySelector("#match");
  const moments = [...document.querySelectorAll("#log > li")];
  const pieces = [...document.querySelectorAll("#scene [data-from]")];
  const button = (name) => controls.querySelector(`[data-go=${name}]`);
  const first = Number(controls.dataset.opening);
  const last = moments.length - 1;
  let current = first;
  let timer = null;

  function show(index, { stepping }) {
    current = Math.max(first, Math.min(index, last));
    for (const piece of pieces) {
      const { from, until = Infinity } = piece.dataset;
      piece.toggleAttribute("hidden", current < from || current >= until);
    }
    moments.forEach((moment, each) => {
      moment.hidden = stepping && each > current;
      moment.classList.toggle("current", each === current);
    });
    match.classList.toggle("stepping", stepping && current < last);
  }

  function step(index) {
    show(index, { stepping: true });
    const moment = moments[current];
    controls.querySelector("[role=status]").textContent = moment.innerText;
    history.replaceState(null, "", moment.id ? `#${moment.id}` : location.pathname + location.search);
    moment.scrollIntoView({ block: "nearest" });
  }

  function pause() {
    timer = clearTimeout(timer);
    button("auto").textContent = "Autoplay";
  }

  function autoplay(index) {
    step(index);
    if (current === last) return pause();
    button("auto").textContent = "Pause";
    const readingTime = 900 + 18 * moments[current].innerText.length;
    timer = setTimeout(autoplay, Math.min(readingTime, 8000), current + 1);
  }

  function go(name) {
    const wasPlaying = Boolean(timer);
    pause();
    if (name === "back") step(current - 1);
    if (name === "next") step(current + 1);
    if (name === "all") show(current, { stepping: false });
    if (name === "auto" && !wasPlaying) autoplay(current === last ? first : current + 1);
  }

  function followLink() {
    const linked = moments.findIndex((moment) => moment.id && `#${moment.id}` === location.hash);
    if (!location.hash) return;
    pause();
    show(linked < 0 ? current : linked, { stepping: false });
    document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "center" });
  }

  controls.addEventListener("click", (event) => go(event.target.dataset.go));
  document.addEventListener("keydown", (event) => {
    const name = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (name && isPlain && !event.target.matches("input, textarea, select")) go(name);
  });
  // Another view opens at the same move.
  for (const tab of document.querySelectorAll("#match .tabs a")) {
    tab.addEventListener("click", () => (tab.hash = location.hash));
  }
  addEventListener("hashchange", followLink);
  controls.hidden = false;
  followLink();
}

document.addEventListener("replay-ready", enhance);
enhance();
