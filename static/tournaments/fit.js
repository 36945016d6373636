// On a big screen, shrinks the words of each `data-fit` box until all of them are in it.
export function fit() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    for (let size = 1; size > 0.3; size -= 0.04) {
      box.style.setProperty("--fit", size);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
fit();
