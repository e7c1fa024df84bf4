// Puts the engine's views, and how far they can be trusted, on the screen.

import * as code from "./code.js";
import { patch } from "./patch.js";

export const $ = (id) => document.getElementById(id);

let typing = null; // the field that has been typed in since it got the focus
let lostFocus = null; // the control that had the focus when the form was locked

code.frame(document);
document.querySelectorAll("[data-code]").forEach(code.draw);

function fill(id, html, edits) {
  const fresh = document.createElement("div");
  fresh.innerHTML = html ?? "";
  code.frame(fresh);
  const wasTyping = typing === document.activeElement;
  patch($(id), fresh, edits, typing);
  if (wasTyping) typing = document.activeElement;
  $(id).querySelectorAll("[data-code]").forEach(code.draw);
}

// keepTextOf leaves a field's half-typed text alone, until it loses the focus or null is given.
export function keepTextOf(field) {
  typing = field;
}

// leave ends the typing in a field. If the engine has seen its text, it shows what the engine made of that.
export function leave(field, isSeen) {
  if (field !== typing || !document.hasFocus()) return;
  typing = null;
  if (isSeen && field.matches("input[data-path]")) field.value = field.defaultValue;
}

// showText shows the scenario's text, which cannot be typed in while it still lacks some changes.
export function showText(yaml, isBehind) {
  const area = $("yaml");
  area.readOnly = isBehind;
  if (area.value === yaml) return;
  area.value = yaml;
  area.dataset.errors = "";
  code.draw(area);
}

const names = () => String([...$("form").querySelectorAll(`[data-path$='"name"]']`)].map((name) => name.value));

// lockForm is for a form that is about to be replaced, whose paths may no longer mean what they did.
export function lockForm() {
  if ($("form").contains(document.activeElement)) lostFocus = { control: document.activeElement, names: names() };
  $("form").inert = true;
}

function unlockForm() {
  $("form").inert = false;
  const isFree = [document.body, lostFocus?.control].includes(document.activeElement);
  if (lostFocus && isFree) {
    const isSame = lostFocus.names === names() || !lostFocus.control.closest(".card");
    if (isSame) lostFocus.control.focus({ preventScroll: true });
    else lostFocus.control.blur();
  }
  lostFocus = null;
}

// showInputs shows a view's form and tools. The edits are those made on the form that was there.
export function showInputs(view, edits) {
  fill("form", view.form, edits);
  fill("tools", view.tools);
  unlockForm();
  $("example").value = "";
  $("yaml").dataset.errors = JSON.stringify(view.errors ?? []);
  code.draw($("yaml"));
}

export function showOdds(view) {
  fill("result", view.result);
  $("answer").textContent = view.answer;
  $("answer").classList.toggle("failed", view.failed);
  $("trouble").hidden = true;
  $("result").inert = false;
  document.body.classList.remove("busy", "stale");
}

// showWaiting marks the odds as out of date. Their advice is for another scenario, so it cannot be taken.
export function showWaiting() {
  document.body.classList.add("busy", "stale");
  $("result").inert = true;
  if (!$("trouble").hidden) $("answer").textContent = "";
  $("trouble").hidden = true;
}

// showOpening clears the opening example away, since another scenario is on its way.
export function showOpening() {
  $("form").replaceChildren();
  $("result").replaceChildren();
  $("answer").textContent = "Opening the scenario…";
}

// showTrouble takes the place of odds that cannot be had.
export function showTrouble(message) {
  showOdds({ result: "", answer: "No odds. " + message, failed: true });
  $("trouble").textContent = message;
  $("trouble").hidden = false;
}

// notify says what a change did or refused. With no text, it takes the last notice away.
export function notify(text) {
  $("notice-text").textContent = text ?? "";
  $("notice").hidden = !text;
}

export function showTab(chosen) {
  $("form").hidden = chosen !== "form";
  $("yaml-tab").hidden = chosen !== "yaml";
  for (const button of document.querySelectorAll("[data-tab]")) button.ariaPressed = button.dataset.tab === chosen;
  if (chosen === "yaml") code.reveal($("yaml"));
}

// showUnreadable turns to the text of a scenario that is too broken to have a form.
export function showUnreadable(view) {
  if (view.errors?.length && !$("form").querySelector("[data-path]") && $("yaml-tab").hidden) showTab("yaml");
}
