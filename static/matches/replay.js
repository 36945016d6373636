// Stepping, by hand or on a timer. Without this script the page is the whole replay, top to bottom.

import { showScene } from "./scene.js";

const STEPPING = "sideline:stepping";

function enhance({ wasLive }) {
  const controls = document.querySelector(".controls");
  if (!controls) return;
  const match = document.querySelector("#match");
  const moments = [...document.querySelectorAll("#log > li")];
  const button = (name) => controls.querySelector(`[data-go=${name}]`);
  const first = Number(controls.dataset.opening);
  const last = moments.length - 1;
  let current = first;
  let timer = null;

  function show(index, { stepping }) {
    current = Math.max(first, Math.min(index, last));
    showScene(document.querySelector("#scene"), current);
    moments.forEach((moment, each) => {
      moment.hidden = stepping && each > current;
      moment.classList.toggle("current", each === current);
    });
    match.classList.toggle("stepping", stepping);
    match.classList.toggle("midway", stepping && current < last);
  }

  const wordsOf = (moment, parts) => [...moment.querySelectorAll(parts)].map((part) => part.textContent).join(" ");

  function step(index) {
    show(index, { stepping: true });
    const moment = moments[current];
    controls.querySelector("[role=status]").textContent = wordsOf(moment, ".action, .say").replace(" #", "");
    history.replaceState(null, "", `#${moment.id}`);
    moment.scrollIntoView({ block: "nearest" });
  }

  function pause() {
    timer = clearTimeout(timer);
    button("auto").textContent = "Watch";
  }

  function playFrom(index) {
    step(index);
    if (current === last) return pause();
    button("auto").textContent = "Pause";
    const readingTime = 900 + 18 * wordsOf(moments[current], ".action, .say, .thought").length;
    timer = setTimeout(playFrom, Math.min(readingTime, 8000), current + 1);
  }

  function go(name) {
    const wasPlaying = Boolean(timer);
    pause();
    if (name === "back") step(current - 1);
    if (name === "next") step(current + 1);
    if (name === "all") show(current, { stepping: false });
    if (name === "auto" && !wasPlaying) playFrom(current === last ? first : current + 1);
  }

  // A link may be to a line that this view lacks. The nearest line in time then stands in.
  function linked() {
    const stepOf = (id) => Number(id.match(/^#?(?:move|step)-(\d+)-/)?.[1]);
    const step = stepOf(location.hash);
    const candidates = [
      moments.findIndex(({ id }) => `#${id}` === location.hash),
      moments.findIndex(({ id }) => stepOf(id) === step),
      moments.findLastIndex(({ id }) => stepOf(id) < step),
    ];
    return candidates.find((index) => index >= 0) ?? -1;
  }

  function followLink({ stepping = false }) {
    if (!location.hash) return;
    const index = linked();
    pause();
    show(index < 0 ? current : index, { stepping: stepping && index >= 0 });
    (moments[index] ?? document.getElementById(location.hash.slice(1)))?.scrollIntoView({ block: index < 0 ? "start" : "center" });
  }

  controls.addEventListener("click", ({ target }) => target.dataset.go && go(target.dataset.go));
  document.addEventListener("keydown", (event) => {
    const name = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (name && isPlain && !event.target.matches("input, textarea, select")) go(name);
  });
  // Another view opens at the same place, and goes on stepping.
  for (const tab of document.querySelectorAll("#match .tabs a")) {
    tab.addEventListener("click", () => {
      tab.hash = location.hash;
      if (match.classList.contains("stepping")) sessionStorage.setItem(STEPPING, location.pathname);
    });
  }
  addEventListener("hashchange", followLink);
  controls.hidden = false;
  if (wasLive) show(last, { stepping: false });
  else show(first, { stepping: false });
  if (!wasLive) followLink({ stepping: sessionStorage.getItem(STEPPING) === location.pathname });
  sessionStorage.removeItem(STEPPING);
}

document.addEventListener("replay-ready", () => enhance({ wasLive: true }));
enhance({ wasLive: false });
