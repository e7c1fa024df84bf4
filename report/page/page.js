// The engine does all the thinking. This script turns what the user does into changes of the state (state.js), which
// sync.js sends to the engine and screen.js shows. It knows the controls only by their data- attributes.

import { copyLink, download, openPicked } from "./files.js";
import { $, leave, notify, showTab } from "./screen.js";
import * as state from "./state.js";

const textFields = "textarea, input:not([type=checkbox], [type=radio], [type=file])";
const freshSeed = () => String(1 + Math.floor(Math.random() * 1e6));

// editOf is the edit that gives the scenario what a control holds.
function editOf(control) {
  const holder = control.closest("[data-path]");
  const edit = { do: holder.dataset.do, path: JSON.parse(holder.dataset.path), keep: "keep" in holder.dataset };
  if (control.type === "checkbox" && control !== holder) {
    edit.list = [...holder.querySelectorAll(":checked")].map((box) => box.value);
  } else if ("list" in control.dataset) {
    edit.list = control.value.split(/[,\n]/).map((item) => item.trim()).filter(Boolean);
  } else {
    edit.value = textOf(control);
  }
  return edit;
}

function textOf(control) {
  if (control.type === "checkbox") return String(control.checked);
  return control.matches("textarea") && control.value.trim() ? control.value : control.value.trim();
}

// send passes on what a control holds. If that was typed, field is the control again.
function send(control, field) {
  if (control.dataset.do === "add" && !control.value) return;
  if (control.dataset.ask) state.ask({ [control.dataset.ask]: textOf(control) }, field);
  else if (control.closest("[data-path]")) state.edit([editOf(control)], field);
}

function step(input, by) {
  const from = input.value.trim() || input.dataset.from || input.placeholder;
  input.value = (parseInt(from.replace("−", "-"), 10) || 0) + by;
  send(input, null);
}

function addName(input) {
  const value = input.value.trim();
  input.value = "";
  if (value) state.edit([{ do: "add", path: JSON.parse(input.dataset.into), value }]);
}

document.addEventListener("input", ({ target, inputType }) => {
  const isPickedFromList = (inputType ?? "insertReplacementText") === "insertReplacementText";
  if (target.id === "yaml") state.retype(target, inputType === "insertFromPaste");
  else if (target.id === "example" && target.value) state.open({ example: target.value });
  else if (target.dataset.into && isPickedFromList) addName(target);
  else if (!target.dataset.into) send(target, target.matches(textFields) ? target : null);
});

document.addEventListener("focusout", ({ target }) => {
  state.endRun();
  leave(target, state.current().changes.length === 0);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && !target.matches(textFields);
  const shortcut = isShortcut ? key.toLowerCase() : "";
  const isArrow = key === "ArrowUp" || key === "ArrowDown";
  if (event.isComposing) return;
  if (shortcut === "z" && !event.shiftKey) state.undo();
  else if (shortcut === "z" || shortcut === "y") state.redo();
  else if (key === "Enter" && target.matches("input[data-into]")) addName(target);
  else if (isArrow && target.matches("[data-step] ~ input")) step(target, key === "ArrowUp" ? 1 : -1);
  else return;
  event.preventDefault();
});

// After a click that removes or moves something, another control may come under the pointer.
// So the second half of a double click or a double tap does nothing.
const doubleTap = { time: 500, distance: 30 };
let shifted = null; // the last click, if it was of that kind
let isTouch = false;

function isSecondHalf(click) {
  if (!shifted || click.detail === 0) return false; // a key press has no detail
  const distance = Math.hypot(click.clientX - shifted.clientX, click.clientY - shifted.clientY);
  const isQuick = isTouch ? click.timeStamp - shifted.timeStamp < doubleTap.time : click.detail > 1;
  return isQuick && distance < doubleTap.distance;
}

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"));

function pressEdit(button, click) {
  const edits = [JSON.parse(button.dataset.edit)].flat();
  if (!edits.length || button.ariaDisabled) return;
  // Until the reply, a toggle would do the same again, and its fellows would write a list that lacks this change.
  if (button.ariaPressed) {
    const outdated = edits[0].list ? button.parentNode.querySelectorAll("[aria-pressed]") : [button];
    for (const toggle of outdated) toggle.ariaDisabled = true;
  }
  if (edits[0].do !== "add") shifted = click;
  if (edits[0].do === "remove") button.closest(".beside")?.parentNode.classList.add("leaving");
  state.edit(edits, null, JSON.parse(button.dataset.asks ?? "{}"));
}

function pressAsks(button, options) {
  state.ask(options);
  if (!$("odds").contains(button)) $("odds").focus();
}

const commands = {
  answer: () => $("odds").focus(),
  open: () => $("file").click(),
  "open-folder": () => $("folder").click(),
  undo: state.undo,
  redo: state.redo,
  "copy-link": copyLink,
  "close-notice": () => notify(null),
};

document.addEventListener("click", (click) => {
  if (isSecondHalf(click)) return click.preventDefault();
  shifted = null;
  const button = click.target.closest("button, #answer");
  if (!button) return;
  click.preventDefault(); // the answer's # would replace the scenario's
  const data = button.dataset;
  if (Object.hasOwn(commands, button.id)) commands[button.id]();
  else if (data.tab) showTab(data.tab);
  else if (data.step) step(button.parentNode.querySelector("input"), Number(data.step));
  else if (data.edit) pressEdit(button, click);
  else if (data.asks) pressAsks(button, JSON.parse(data.asks));
  else if (data.question) state.ask({ question: data.question, seed: "rerolls" in data ? freshSeed() : "" });
  else if (data.download) download(button);
});

$("file").addEventListener("change", openPicked);
$("folder").addEventListener("change", openPicked);
state.start();
