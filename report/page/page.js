// The server does all the thinking. This script sends it the scenario with the
// changes made since its last reply, and shows what comes back.

import * as engine from "./engine.js";

const $ = (id) => document.getElementById(id);
const first = $("yaml").value;
const narrow = () => innerWidth < 560;
const freshSeed = () => String(1 + Math.floor(Math.random() * 1e6));
let yaml = first; // the scenario as of the last reply
let swap = {}; // an example, action or file to take its place
let edits = [];
let ask = {};
let latest = null; // the request whose reply is still wanted
let lastChanged = null;

const state = () => ({ yaml, ...swap, edits, ask, narrow: narrow() });

function trouble(error) {
  $("trouble").hidden = !error;
  $("trouble").textContent = error?.message;
}

// changed names what was changed: a run of changes to one thing is one step back.
async function update(changed) {
  latest?.abort();
  const request = (latest = new AbortController());
  document.body.classList.add("busy");
  try {
    const view = await engine.view(state(), request.signal);
    if (request !== latest) return;
    [yaml, swap, edits] = [view.yaml, {}, []];
    show(view, changed);
    trouble(null);
    remember(changed);
  } catch (error) {
    if (request !== latest) return;
    swap = {};
    trouble(error);
  }
  document.body.classList.remove("busy");
}

function show(view, changed) {
  // Only the field being typed in keeps its own text.
  const typing = changed?.matches?.("input, textarea") ? changed : null;
  const focused = document.activeElement;
  if (typing !== $("yaml")) $("yaml").value = view.yaml;
  for (const part of ["form", "tools"]) {
    const fresh = document.createElement("div");
    fresh.innerHTML = view[part];
    patch($(part), fresh, typing);
  }
  if (!focused.isConnected) refocus(focused);
  $("example").value = "";
  $("result").innerHTML = view.result;
  $("answer").textContent = view.answer;
  $("answer").classList.toggle("failed", view.failed);
}

// An input moves out of "More" once it is set, and back when it is cleared.
function refocus(old) {
  const now = old.id && $(old.id);
  if (!now) return;
  now.closest("details")?.setAttribute("open", "");
  now.focus();
  if (now.type === "text") now.setSelectionRange(old.selectionStart, old.selectionEnd);
}

// patch makes old's children like fresh's in place, which keeps focus and open boxes.
function patch(old, fresh, typing) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((next, i) => {
    const now = old.childNodes[i];
    if (!now) return old.append(next);
    if (now.nodeName !== next.nodeName || now.id !== next.id) return now.replaceWith(next);
    if (now.nodeType !== Node.ELEMENT_NODE) return void (now.nodeValue = next.nodeValue);
    const { value, checked } = next;
    for (const name of now.getAttributeNames()) if (!next.hasAttribute(name) && name !== "open") now.removeAttribute(name);
    for (const { name, value } of next.attributes) if (now.getAttribute(name) !== value) now.setAttribute(name, value);
    patch(now, next, typing);
    if (now.type === "checkbox") now.checked = checked;
    else if (now.matches("select, input:not([data-into])") && now !== typing && now.value !== value) now.value = value;
  });
}

// The address holds the scenario and the question, after the #, where no server sees them.
function remember(changed) {
  if (!changed) return;
  const hash = "#" + new URLSearchParams([...Object.entries(ask).filter(([, value]) => value), ["yaml", yaml]]);
  if (hash !== location.hash) history[changed === lastChanged && changed.matches("input, textarea") ? "replaceState" : "pushState"](null, "", hash);
  lastChanged = changed;
}

function restore() {
  ({ yaml = first, ...ask } = Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
  [swap, edits, lastChanged] = [{}, [], null];
  update(null);
}

function edit(changed, ...more) {
  for (const next of more) {
    // Typing sets one input again and again, and only the last matters.
    if (next.typed && String(edits.at(-1)?.typed) === String(next.path)) edits.pop();
    edits.push(next);
  }
  update(changed);
}

function replace(changed, replacement) {
  [swap, edits, ask] = [replacement, [], {}];
  update(changed);
}

function setInput(input) {
  const holder = input.closest("[data-path]");
  const path = JSON.parse(holder.dataset.path);
  const change = { path, typed: path, keep: "keep" in holder.dataset };
  if (input.type === "checkbox") change.list = [...holder.querySelectorAll(":checked")].map((box) => box.value);
  else if ("list" in input.dataset) change.list = input.value.split(",").map((item) => item.trim()).filter(Boolean);
  else change.value = input.value.trim();
  edit(input, change);
}

function step(input, by) {
  input.value = (parseInt((input.value || input.placeholder).replace("−", "-"), 10) || 0) + by;
  setInput(input);
}

function addName(input) {
  const name = input.value.trim();
  input.value = "";
  if (name) edit(input, { path: [...JSON.parse(input.dataset.into), name], value: input.dataset.usual });
}

async function download(format) {
  try {
    const blob = format === "yaml" ? new Blob([$("yaml").value], { type: "application/yaml" }) : await engine.download(state(), format);
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: "teamodds." + format });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  } catch (error) {
    trouble(error);
  }
}

function put(changed, more) {
  Object.assign(ask, more);
  update(changed);
}

document.addEventListener("input", ({ target, inputType }) => {
  const data = target.dataset;
  if (target.id === "yaml") {
    [yaml, swap, edits] = [target.value, {}, []];
    update(target);
  } else if (target.id === "example" && target.value) replace(target, { example: target.value });
  else if ("action" in data && target.value) replace(target, { action: target.value });
  else if (data.ask) put(target, { [data.ask]: target.value });
  else if (data.into && (inputType ?? "insertReplacementText") === "insertReplacementText") addName(target); // picked from the list
  else if (target.closest("[data-path]")) setInput(target);
});

const encoded = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(file.name + " cannot be read."));
    reader.readAsDataURL(file);
  });

function openFiles({ target }) {
  const folder = target.id === "folder";
  const mayBeCharacter = (file) => /^[^/]*\/[^/.][^/]*\.(gcs|json)$/i.test(file.webkitRelativePath);
  const picked = [...target.files].filter((file) => !folder || mayBeCharacter(file));
  target.value = "";
  picked.sort((a, b) => a.name.localeCompare(b.name));
  // The server has this limit too, but a browser that is cut off while it sends does not show the reply.
  if (picked.reduce((sum, file) => sum + file.size, 0) > 32 << 20) trouble(new Error("That is too large: Open takes 32 MB at once."));
  else if (folder || picked.length) Promise.all(picked.map(encoded)).then((files) => replace($("open"), { files, folder }), trouble);
}

$("file").addEventListener("change", openFiles);
$("folder").addEventListener("change", openFiles);

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.dataset.into) addName(target);
  if ((key === "ArrowUp" || key === "ArrowDown") && target.matches(".number input")) {
    event.preventDefault();
    step(target, key === "ArrowUp" ? 1 : -1);
  }
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button, #answer");
  const data = button?.dataset;
  if (!button) return;
  if (button.id === "answer") {
    event.preventDefault(); // its # would replace the scenario's
    $("odds").focus();
  } else if (button.id === "open") $("file").click();
  else if (button.id === "open-folder") $("folder").click();
  else if (data.tab) {
    for (const tab of ["form", "yaml"]) {
      $(tab).hidden = tab !== data.tab;
      $("tab-" + tab).ariaPressed = tab === data.tab;
    }
  } else if (data.step) step(button.parentNode.querySelector("input"), Number(data.step));
  else if (data.remove) {
    // Until the reply, the buttons after this one stand for other places.
    if (!edits.some((e) => e.removes)) edit(button, { path: JSON.parse(data.remove), removes: true });
  } else if (data.add) edit(button, { path: JSON.parse(data.add), add: true });
  else if (data.question) put(button, { question: data.question, seed: "rerolls" in data ? freshSeed() : "" });
  else if (data.vary) {
    const { question, varies } = document.querySelector("[data-varies]").dataset;
    put(button, { question, [varies]: data.vary });
    $("odds").focus();
  } else if (data.download) download(data.download);
});

addEventListener("popstate", restore);
if (location.hash || narrow()) restore();
