// The page's state, and the steps back and forth from it. A state is never changed, only replaced. It has:
//   yaml     the text that the changes apply to
//   changes  what the engine has not yet made: each an {edit}, or an {example} or {files} to open
//   ask      the question and its options
//   shelf    what the engine has set aside, such as the last game's group, to be sent back unread
//   origin   where the scenario came from, which edits leave as it is
//   isOwn    whether the user has put work into it

import * as address from "./address.js";
import * as party from "./party.js";
import * as screen from "./screen.js";
import { betweenVisits, inThisTab } from "./storage.js";
import { sync } from "./sync.js";

const { $ } = screen;
const maxSteps = 200;
const maxStepsOverReload = 20;
const originOf = (kind) => ({ kind, id: Math.random() });
const opening = { yaml: $("yaml").value, changes: [], ask: {}, origin: originOf("example") };

let state = opening;
let undos = [];
let redos = [];
let run = null; // the field whose typing is the latest step
let view = null; // the view of the state, without odds, once the engine has given it
let waiters = [];

export const current = () => state;

// settled waits until all changes are made, and gives the state with its view.
export async function settled() {
  while (!view) await new Promise((resolve) => waiters.push(resolve));
  return { state, view };
}

function record(isNewStep) {
  screen.showText(state.yaml, state.changes.length > 0);
  $("undo").ariaDisabled = undos.length === 0;
  $("redo").ariaDisabled = redos.length === 0;
  if (state !== opening || isNewStep) address.write(state, isNewStep);
  if (state.isOwn) betweenVisits.write("last", address.hashOf(state));
}

function made(reply, edits) {
  const isReplaced = $("form").inert;
  view = reply;
  if (state.changes.length) state = { ...state, yaml: reply.yaml, shelf: reply.shelf, changes: [] };
  // A change that came to nothing is no step.
  const before = undos.at(-1);
  if (before?.yaml === state.yaml && address.hashOf(before) === address.hashOf(state)) {
    undos.pop();
    endRun();
  }
  record(false);
  screen.showInputs(reply, isReplaced ? [] : edits);
  if (reply.notice) screen.notify(reply.notice);
  if (isReplaced) screen.showUnreadable(reply);
  party.follow(reply, state.origin);
  for (const wake of waiters.splice(0)) wake();
}

function refused(error) {
  const isLastOpened = !state.changes.at(-1).edit;
  const fallback = isLastOpened && undos.length ? undos.pop() : { ...state, changes: [] };
  jump(fallback, false);
  screen.notify(error.message);
}

function go(next, isNewStep) {
  state = next;
  view = null;
  screen.notify(null);
  screen.showWaiting();
  record(isNewStep);
  sync(state, { made, refused });
}

// jump goes to a state that the form on screen does not lead to.
function jump(next, isNewStep) {
  endRun();
  screen.keepTextOf(null);
  screen.lockForm();
  go(next, isNewStep);
}

// beginStep reports whether a change is a new step. It is not if it goes on with the typing in a field.
function beginStep(field) {
  const isNewStep = !field || field !== run;
  if (isNewStep) undos = [...undos, state].slice(-maxSteps);
  redos = [];
  run = field;
  return isNewStep;
}

export function endRun() {
  run = null;
}

const isSamePlace = (a, b) => a?.do === b.do && JSON.stringify(a?.path) === JSON.stringify(b.path);
const replacesAll = (edit) => ["party", "single"].includes(edit.do) || (edit.do === "yaml" && !edit.path?.length);

// edit makes edits on the form that is on screen. If they were typed, field is where.
// Any options change the question in the same step.
export function edit(edits, field = null, options = {}) {
  if ($("form").inert) return;
  const pending = state.changes.map((change) => change.edit);
  const [first] = edits;
  if (first.do === "remove" && pending.some((earlier) => isSamePlace(earlier, first))) return;
  // Of one input set again and again, only the last value matters.
  const isSet = Boolean(field) || (!first.do && !first.path.includes("#+"));
  const isRepeat = isSet && isSamePlace(pending.at(-1), first);
  const changes = [...(isRepeat ? state.changes.slice(0, -1) : state.changes), ...edits.map((edit) => ({ edit }))];
  const origin = first.do === "party" ? originOf("party") : state.origin;
  screen.keepTextOf(field);
  if (edits.some(replacesAll)) screen.lockForm();
  go({ ...state, changes, ask: { ...state.ask, ...options }, origin, isOwn: true }, beginStep(field));
}

// open takes an {example} or {files}.
export function open(change) {
  const origin = originOf(change.files ? "file" : "example");
  const isOwn = Boolean(change.files);
  jump({ ...state, changes: [...state.changes, change], ask: {}, origin, isOwn }, beginStep(null));
}

// retype takes the text of the YAML tab. What is pasted there may be someone else's.
export function retype(field, isPasted) {
  const origin = isPasted ? originOf("link") : state.origin;
  screen.lockForm();
  go({ ...state, yaml: field.value, changes: [], origin, isOwn: true }, beginStep(field));
}

// ask changes the question or its options.
export function ask(options, field = null) {
  screen.keepTextOf(field);
  go({ ...state, ask: { ...state.ask, ...options } }, beginStep(field));
}

function travel(from, to) {
  if (!from.length) return;
  to.push(state);
  jump(from.pop(), true);
}

export const undo = () => travel(undos, redos);
export const redo = () => travel(redos, undos);

const linked = (hash) => ({ ...address.read(opening.yaml, hash), origin: originOf("link") });

// The address may lag a moment behind, and has no steps to undo, so a reload gets both from here.
function saveForReload() {
  const recent = (steps) => steps.slice(-maxStepsOverReload).filter((step) => !step.changes.some((c) => c.files));
  inThisTab.write("tab", { hash: location.hash, state, undos: recent(undos), redos: recent(redos) });
}

// start shows what the tab had before a reload, or else what is in the address, or else the last visit's work.
export function start() {
  const tab = inThisTab.read("tab");
  inThisTab.write("tab", null);
  const arrival = performance.getEntriesByType("navigation")[0]?.type;
  const last = betweenVisits.read("last");
  if (location.hash) {
    screen.showOpening();
    // The address may have moved on after a reload began.
    const isSaved = tab && (arrival === "reload" || (arrival !== "navigate" && tab.hash === location.hash));
    if (isSaved) ({ undos, redos } = tab);
    jump(isSaved ? tab.state : linked(), false);
  } else if (typeof last === "string") {
    screen.showOpening();
    undos = [opening];
    jump({ ...linked(last), isOwn: true }, false);
    screen.notify("This is the scenario that you last worked on. Undo gives the opening example.");
  } else {
    sync(state, { made, refused }); // the odds are there already, but not for this screen's width
  }
  addEventListener("popstate", () => {
    beginStep(null);
    jump(location.hash ? linked() : opening, false);
  });
  addEventListener("pagehide", saveForReload);
  // A phone may end a hidden tab without a word. Once the tab is back, what was saved would go stale.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) saveForReload();
    else inThisTab.write("tab", null);
  });
}
