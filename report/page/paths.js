// Where an input is after some edits. Members and steps are addressed by position, as "#2", so removing
// or moving one gives the others new paths.

const startsWith = (path, start) => start.every((key, i) => key === path[i]);
const position = (key) => (/^#\d+$/.test(key) ? Number(key.slice(1)) : null);

// pathAfter returns null for an input that the edits remove. Their paths all mean places as they were at first.
export function pathAfter(path, edits) {
  const after = [];
  for (const [depth, key] of path.entries()) {
    const parent = path.slice(0, depth);
    const beside = edits.filter((edit) => edit.path?.length === depth + 1 && startsWith(edit.path, parent));
    after.push(position(key) ? positionAfter(position(key), beside) : keyAfter(key, beside));
  }
  return after.includes(null) ? null : after;
}

function keyAfter(key, edits) {
  return edits.findLast((edit) => edit.do === "rename" && edit.path.at(-1) === key)?.value ?? key;
}

function positionAfter(mine, edits) {
  const named = edits.map((edit) => position(edit.path.at(-1)) ?? 0);
  const order = Array.from({ length: Math.max(mine, ...named) + edits.length }, (_, i) => i + 1);
  for (const [i, edit] of edits.entries()) {
    const from = order.indexOf(named[i]);
    if (from < 0 || (edit.do !== "remove" && edit.do !== "move")) continue;
    order.splice(from, 1);
    if (edit.do === "move") order.splice(Math.max(0, from + Number(edit.value)), 0, named[i]);
  }
  return order.includes(mine) ? "#" + (order.indexOf(mine) + 1) : null;
}
