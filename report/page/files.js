// What comes into the page and goes out of it: opened files, downloads and the link.

import * as address from "./address.js";
import * as engine from "./engine.js";
import { $, notify } from "./screen.js";
import * as state from "./state.js";
import { requestFor } from "./sync.js";

// The server has this limit too, but a browser that is cut off while it sends does not show the reply.
const maxOpened = 32 << 20;
const longLink = 8000;

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(file.name + " cannot be read."));
    reader.readAsDataURL(file);
  });
}

// openPicked opens what has been picked in a file input.
export async function openPicked({ target }) {
  const folder = target.id === "folder";
  const mayBeCharacter = (file) => /^[^/]*\/[^/.][^/]*\.(gcs|json)$/i.test(file.webkitRelativePath);
  const picked = [...target.files].filter((file) => !folder || mayBeCharacter(file));
  target.value = "";
  if (!folder && !picked.length) return;
  picked.sort((a, b) => a.name.localeCompare(b.name));
  try {
    const size = picked.reduce((sum, file) => sum + file.size, 0);
    if (size > maxOpened) throw new Error("That is too large: Open takes 32 MB at once.");
    state.open({ files: await Promise.all(picked.map(encoded)), folder });
  } catch (error) {
    notify(error.message);
  }
}

async function fileOf(format) {
  const now = state.current();
  // With no engine to name it, a text that is whole can still be saved.
  const isAlone = format === "yaml" && !now.changes.length && !$("trouble").hidden;
  const { state: settled, view } = isAlone ? { state: now, view: {} } : await state.settled();
  const name = (view.fileName || "teamodds") + "." + format;
  if (format === "yaml") return { name, blob: new Blob([settled.yaml], { type: "application/yaml" }) };
  return { name, blob: await engine.download(requestFor(settled), format) };
}

// download saves what a button names, once every pending change is in it.
export async function download(button) {
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  try {
    const { name, blob } = await fileOf(button.dataset.download);
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    notify("Nothing was downloaded: " + error.message);
  }
  button.ariaBusy = null;
}

// copy falls back on the old way, since a page on plain HTTP, as at the table, has no navigator.clipboard.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}

export async function copyLink() {
  const hash = address.hashOf(state.current());
  if (!hash) notify("This scenario is too long for a link. Download its YAML instead.");
  else if (!(await copy(new URL(hash, location.href).href))) notify("Copy the link from the address bar.");
  else if (hash.length > longLink) notify("Link copied. It is long: if a chat cuts it short, send the YAML instead.");
  else notify("Link copied. It holds the scenario and the question.");
}
