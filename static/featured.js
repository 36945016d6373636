// Plays the home page's highlights in a loop. Without this script they are a list.

import { showScene } from "./matches/scene.js";

const SHORTEST_MS = 2500;
const MS_A_LETTER = 28;

const featured = document.querySelector(".featured");
const lines = [...featured.querySelectorAll(".log > li")];
const marks = [...featured.querySelectorAll("[data-show]")];
const toggle = featured.querySelector("[data-play]");
let current, timer;

function show(index, { plays }) {
  current = index % lines.length;
  showScene(featured, current);
  lines.forEach((line, each) => line.classList.toggle("current", each === current));
  marks.forEach((mark, each) => (mark.ariaCurrent = each === current ? "step" : null));
  clearTimeout(timer);
  timer = plays && setTimeout(show, SHORTEST_MS + MS_A_LETTER * lines[current].innerText.length, current + 1, { plays });
  toggle.textContent = plays ? "Pause" : "Play";
}

toggle.addEventListener("click", () => (timer ? show(current, { plays: false }) : show(current + 1, { plays: true })));
marks.forEach((mark, index) => mark.addEventListener("click", () => show(index, { plays: false })));
show(0, { plays: !matchMedia("(prefers-reduced-motion: reduce)").matches });
