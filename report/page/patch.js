// Makes part of the page like new markup, in place. A control that is still there keeps its element, and so do the
// boxes around it. That is what keeps focus, the caret, open boxes and scroll with the member that they were on.

import { pathAfter } from "./paths.js";

const controls = "[data-path], [data-into], [data-edit], :is(input, select, textarea, button)[id]";

const closed = new WeakSet(); // the boxes that the user has closed
document.addEventListener("click", ({ target }) => {
  const box = target.closest("summary")?.parentNode;
  if (box?.open) closed.add(box);
});

// identity says what a control stands for, once the edits are made. It is null if they remove that.
function identity(control, edits) {
  const data = control.dataset;
  const edit = data.edit && [JSON.parse(data.edit)].flat()[0];
  const path = edit ? edit.path : JSON.parse(data.path ?? data.into ?? "null");
  if (!path) return control.id || data.edit;
  const after = pathAfter(path, edits);
  return after && JSON.stringify([control.tagName, after, data.do, "into" in data, edit?.do, edit?.value]);
}

function ancestry(node, root) {
  return node === root ? [] : [...ancestry(node.parentNode, root), node];
}

// pairUp maps each fresh control, and each box around it, to the old element that stands for the same.
function pairUp(old, fresh, edits) {
  const known = new Map();
  for (const control of old.querySelectorAll(controls)) {
    const key = identity(control, edits);
    known.set(key, [...(known.get(key) ?? []), control]);
  }
  const pairs = new Map();
  const taken = new Set();
  for (const control of fresh.querySelectorAll(controls)) {
    const same = known.get(identity(control, []))?.shift();
    if (!same) continue;
    const was = ancestry(same, old);
    for (const [depth, box] of ancestry(control, fresh).entries()) {
      const oldBox = was[depth];
      const isAlike = box.nodeName === oldBox?.nodeName && (box === control) === (oldBox === same);
      if (isAlike && !pairs.has(box) && !taken.has(oldBox)) {
        pairs.set(box, oldBox);
        taken.add(oldBox);
      }
      if (!isAlike || pairs.get(box) !== oldBox) break;
    }
  }
  return pairs;
}

// withoutRefused leaves out the renames that did not happen, whose old key is still there.
function withoutRefused(edits, fresh) {
  const keys = [...fresh.querySelectorAll("[data-do=rename]")].map((field) => String(JSON.parse(field.dataset.path)));
  return edits.filter((edit) => edit.do !== "rename" || !keys.includes(String(edit.path)));
}

const hasControls = (node) => node.matches?.(controls) || node.querySelector?.(controls);

function patchChildren(old, fresh, pairs) {
  const spare = [...old.childNodes].filter((node) => !hasControls(node));
  const wanted = [...fresh.childNodes].map((next) => {
    let now = pairs.get(next);
    if (!now && !hasControls(next)) {
      const i = spare.findIndex((node) => node.nodeName === next.nodeName);
      if (i >= 0) [now] = spare.splice(i, 1);
    }
    if (now) patchNode(now, next, pairs);
    return now ?? next;
  });
  const staying = new Set(wanted);
  for (const node of [...old.childNodes]) if (!staying.has(node)) node.remove();
  // Moving an element takes its focus away, so the others move around the one that has it.
  const fixed = wanted.find((node) => node.contains(document.activeElement));
  let place = old.firstChild;
  for (const node of wanted) {
    if (node === place || node === fixed) place = node.nextSibling;
    else old.insertBefore(node, place);
  }
}

function patchAttributes(now, next) {
  for (const name of now.getAttributeNames()) {
    if (!next.hasAttribute(name) && name !== "open" && name !== "style") now.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    // A box that the user has closed stays so, unless it hides a problem.
    if (name === "open" && closed.has(now) && !next.querySelector("[aria-invalid]")) continue;
    if (now.getAttribute(name) !== value) now.setAttribute(name, value);
  }
}

function patchNode(now, next, pairs) {
  if (now.isEqualNode(next)) return;
  if (now.nodeType !== Node.ELEMENT_NODE) {
    now.nodeValue = next.nodeValue;
    return;
  }
  patchAttributes(now, next);
  patchChildren(now, next, pairs);
}

// reset gives a field the value that its markup has, in place of what the user put there.
function reset(field) {
  if (field.matches("select")) {
    const chosen = [...field.options].findIndex((option) => option.defaultSelected);
    if (field.selectedIndex !== Math.max(chosen, 0)) field.selectedIndex = Math.max(chosen, 0);
  } else if (field.type === "checkbox") {
    field.checked = field.defaultChecked;
  } else if (field.value !== field.defaultValue) {
    field.value = field.defaultValue;
  }
}

// heirOf finds what stands for a control whose element is gone: the same input in
// another box, or the same button, which now does the opposite.
function heirOf(gone, key, root) {
  const words = (button) => button.ariaLabel ?? button.textContent;
  const isSameButton = (other) => gone.ariaPressed && other.id === gone.id && words(other) === words(gone);
  return [...root.querySelectorAll(controls)].find((other) => identity(other, []) === key || isSameButton(other));
}

// patch makes old's children like fresh's. The edits sent are those that led from one to the other,
// and typing is the field, if any, whose half-typed text is left alone.
export function patch(old, fresh, sent = [], typing = null) {
  const edits = withoutRefused(sent, fresh);
  const focused = document.activeElement;
  const { selectionStart, selectionEnd, value } = focused;
  const key = old.contains(focused) && focused.matches(controls) && identity(focused, edits);
  patchChildren(old, fresh, pairUp(old, fresh, edits));
  for (const field of old.querySelectorAll("input:not([data-into]), select, textarea")) {
    if (field !== typing) reset(field);
  }
  const heir = !focused.isConnected && heirOf(focused, key, old);
  if (!heir) return;
  for (const box of ancestry(heir, old)) if (box.matches("details")) box.open = true;
  heir.focus({ preventScroll: true });
  if (typeof heir.selectionStart !== "number") return;
  if (focused === typing) heir.value = value;
  heir.setSelectionRange(selectionStart, selectionEnd);
}
