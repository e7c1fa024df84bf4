// Line numbers and error marks for each textarea with data-code. Its data-errors is a list of {line, column}.

function layer(className) {
  return Object.assign(document.createElement("pre"), { className, ariaHidden: "true" });
}

function mark(text) {
  return Object.assign(document.createElement("mark"), { textContent: text });
}

// frame puts each editor under root in a box, with a layer for its numbers and one for its marks.
export function frame(root) {
  for (const area of root.querySelectorAll("textarea[data-code]")) {
    const box = Object.assign(document.createElement("div"), { className: "code-editor" });
    area.wrap = "off";
    area.replaceWith(box);
    box.append(layer("code-numbers"), layer("code-marks"), area);
  }
}

const errorsOf = (area) => JSON.parse(area.dataset.errors || "null") ?? [];

// markedLine is a copy of a line, to lie behind it, with a mark on the word at a column.
function markedLine(text, column) {
  const start = Math.max(0, Math.min(column - 1, text.length - 1)) || 0;
  const line = document.createElement("span");
  line.append(text.slice(0, start), mark(text.slice(start).match(/^(\w+|.)/u)?.[0] ?? " "));
  return line;
}

// draw brings an editor's numbers and marks up to date.
export function draw(area) {
  const [numbers, marks] = area.parentNode.children;
  const lines = area.value.split("\n");
  // An error at the end of the text may be given the line after the last.
  const columns = new Map(errorsOf(area).map(({ line, column }) => [Math.min(line, lines.length), column]));
  numbers.replaceChildren();
  marks.replaceChildren();
  for (const [i, text] of lines.entries()) {
    const isWrong = columns.has(i + 1);
    numbers.append(isWrong ? mark(i + 1) : i + 1, "\n");
    marks.append(isWrong ? markedLine(text, columns.get(i + 1)) : "", "\n");
  }
  numbers.normalize();
  marks.normalize();
  follow(area);
}

// reveal scrolls an editor to its first error.
export function reveal(area) {
  const line = area.parentNode.querySelector(".code-marks span");
  if (line) area.scrollTop = line.offsetTop - area.clientHeight / 3;
}

function follow(area) {
  const [numbers, marks] = area.parentNode.children;
  numbers.scrollTop = area.scrollTop;
  marks.scrollTop = area.scrollTop;
  marks.scrollLeft = area.scrollLeft;
}

const isEditor = (target) => target.matches?.("textarea[data-code]");
document.addEventListener("scroll", ({ target }) => isEditor(target) && follow(target), true);
document.addEventListener("input", ({ target }) => isEditor(target) && draw(target));
