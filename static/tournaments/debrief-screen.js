// The debrief on the big screen. The arrow keys, which a clicker also sends, turn its pages.
import "./fit.js";

const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in STEPS)) return;
  const pages = [...document.querySelectorAll("#pages a")];
  pages[pages.findIndex((each) => each.ariaCurrent) + STEPS[event.key]]?.click();
});
