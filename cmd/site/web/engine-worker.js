
// A worker, which comes after Go's own script. Its first message holds the compiled engine, and each later one a job.

const go = new Go();
let memory;

async function start(module) {
  const instance = await WebAssembly.instantiate(module, go.importObject);
  memory = instance.exports.mem;
  go.run(instance).catch(reportError);
  if (!globalThis.answer) throw new Error("The engine did not start.");
  postMessage({});
}

// What is thrown or reported here reaches the page as the worker's error event.
onmessage = ({ data }) => {
  if (data.module) return void start(data.module).catch(reportError);
  const reply = answer(data, (text, share) => postMessage({ progress: { text, share } }));
  if (go.exited) throw new Error("The engine has crashed.");
  postMessage({ ...reply, memory: memory.buffer.byteLength });
};
