// Shows how far slow work has come. Nothing is shown of work that takes under a second.

const box = document.getElementById("progress");
const quiet = 1000;
const slow = new Map(); // the progress of each piece of work that is shown, oldest first

function draw() {
  const progress = [...slow.values()].at(-1);
  box.hidden = !progress;
  if (!progress) return;
  box.querySelector("span").textContent = progress.text;
  const bar = box.querySelector("progress");
  if (progress.share) bar.value = progress.share;
  else bar.removeAttribute("value");
}

// withProgress does some work, which is given a function to tell each page.Progress to.
export async function withProgress(work) {
  let isOver = false;
  function tell(progress) {
    if (isOver) return;
    clearTimeout(timer);
    slow.set(tell, progress);
    draw();
  }
  // The engine may have nothing to say yet, or be waiting for its turn.
  const timer = setTimeout(tell, quiet, { text: "Working…" });
  try {
    return await work(tell);
  } finally {
    isOver = true;
    clearTimeout(timer);
    slow.delete(tell);
    draw();
  }
}
