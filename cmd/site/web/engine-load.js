// Fetches and compiles the engine, once, and shows how far that has got.

import { engineBytes } from "./engine-facts.js";
import { warmUp } from "./engine-pool.js";

let loading = null;

// load resolves to the engine: its compiled module, and the address of a worker's script. It fails with a TypeError
// if the network does, and may then be called again.
export function load() {
  loading ??= start().catch((error) => {
    loading = null;
    say("teamodds could not be loaded, so the odds cannot follow your changes yet.");
    throw error;
  });
  return loading;
}

function say(text) {
  const line = document.getElementById("loading");
  if (!line) return;
  line.hidden = !text;
  if (line.textContent !== text) line.textContent = text;
}

async function get(name) {
  const reply = await fetch(new URL(name, import.meta.url));
  if (reply.status === 404) throw new Error("A newer version of this page has been published. Reload it.");
  if (!reply.ok) throw new TypeError(reply.statusText);
  return reply;
}

function progress() {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      // In steps, because a screen reader reads each one out.
      say(`Loading the odds calculator: ${10 * Math.floor((10 * bytes) / engineBytes)}%`);
      next.enqueue(chunk);
    },
  });
}

async function start() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    throw new Error("This browser cannot run teamodds, which needs WebAssembly and a browser of 2023 or later.");
  }
  say("Loading the odds calculator: 0%");
  const [packed, worker] = await Promise.all([get("engine.bin"), get("engine-worker.js")]);
  const wasm = packed.body.pipeThrough(progress()).pipeThrough(new DecompressionStream("gzip"));
  const engine = {
    module: await WebAssembly.compile(await new Response(wasm).arrayBuffer()),
    script: URL.createObjectURL(new Blob([await worker.text()], { type: "text/javascript" })),
  };
  await warmUp(engine);
  say("");
  // Only now, so that it finds the engine in the browser's cache. Without it, all but working offline still works.
  navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(() => {});
  return engine;
}
