// The big screen. The match and the board run on clocks of their own, so neither restarts the other.
import { showScene } from "../matches/scene.js";
import { fit } from "./fit.js";

const POLL_MS = 2000;
const TICK_MS = 100;
const SHORTEST_CUE_MS = 2500;
const MS_A_CHARACTER = 45;
// A live match that says nothing for this long gives way to a replay.
const QUIET_MS = 20_000;

const screen = document.querySelector(".screen");
const hold = document.getElementById("hold");
const board = () => document.getElementById("board");
const isPaused = () => screen.classList.contains("paused");
let turn = Number(new URLSearchParams(location.search).get("turn")) || 0;
let turnedAt = 0;
let clock = 0;

// It stands still while the screen is paused or out of sight.
setInterval(() => (clock += isPaused() || document.hidden ? 0 : TICK_MS), TICK_MS);

async function wait(ms) {
  const until = clock + ms;
  while (clock < until || isPaused()) await new Promise((resolve) => setTimeout(resolve, TICK_MS));
}

async function load(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(QUIET_MS) });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

const timeToRead = (cue) => SHORTEST_CUE_MS + cue.textContent.replace(/\s+/g, " ").length * MS_A_CHARACTER;

async function playMatches() {
  let shown = document.getElementById("featured");
  let address = shown.dataset.next;
  let spokeAt = 0;
  for (;;) {
    const clip = (await load(address))?.getElementById("featured");
    const cues = clip?.querySelectorAll(".cue") ?? [];
    await wait(0); // It may have been paused meanwhile.
    if (!cues.length) {
      await wait(POLL_MS);
      if (clock - spokeAt > QUIET_MS) address = shown.dataset.instead ?? address;
      continue;
    }
    shown.replaceWith(clip);
    shown = clip;
    const scene = clip.querySelector(".scene");
    fit();
    // From the line before, so that the first move is seen to happen.
    if (scene) showScene(scene, cues[0].dataset.line - 1);
    for (const cue of cues) {
      while (!clip.offsetHeight) await wait(TICK_MS); // The board has the whole screen.
      for (const each of cues) each.classList.toggle("current", each === cue);
      if (scene) showScene(scene, Number(cue.dataset.line));
      // The rules stand in only until there is a match.
      await wait(scene ? timeToRead(cue) : POLL_MS);
    }
    address = clip.dataset.next;
    spokeAt = clock;
  }
}

// A form's token is new in every reply, and is no reason to take a button from under a finger.
const contentOf = (part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"| style="[^"]*"/g, "");

async function refresh() {
  const asked = turn;
  const page = await load(`?turn=${asked}`);
  if (!page || asked !== turn) return;
  // The podium is the first page of a tournament that has just ended.
  if (page.querySelector("#board.ended") && !board().matches(".ended")) {
    turnedAt = clock;
    turn = 0;
    if (asked) return refresh();
  }
  for (const part of screen.querySelectorAll("[data-refresh]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || contentOf(fresh) === contentOf(part)) continue;
    const hadFocus = part.contains(document.activeElement);
    part.replaceWith(fresh);
    if (hadFocus) (fresh.querySelector("a") ?? hold).focus();
    if (part.id === "heading") screen.querySelector(".remote .notice")?.remove();
  }
  fit();
}

function turnPage() {
  turn += 1;
  turnedAt = clock;
  return refresh();
}

async function followTournament() {
  for (;;) {
    await wait(POLL_MS);
    await (clock - turnedAt >= board().dataset.seconds * 1000 ? turnPage() : refresh());
  }
}

function togglePause() {
  hold.textContent = screen.classList.toggle("paused") ? "Resume the screen" : "Pause the screen";
}

hold.hidden = false;
hold.addEventListener("click", togglePause);
screen.addEventListener("click", (event) => {
  if (!event.target.closest(".turn")) return;
  event.preventDefault();
  turnPage();
});
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowRight") turnPage();
  if (event.key === " " && !event.target.closest("button")) {
    event.preventDefault();
    togglePause();
  }
});
playMatches();
followTournament();
