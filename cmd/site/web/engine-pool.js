// The workers that run the engine, one job at a time each. A busy worker hears nothing, so the only way to stop its
// job is to end it. A spare is kept warm, and so no job waits for another.

// A job that is no longer wanted may run this many milliseconds more: most end sooner than a new worker would start.
const grace = 250;
const maxIdle = 3;
// WebAssembly never gives memory back, so a worker that has grown past this many bytes is replaced.
const maxMemory = 256 << 20;

const idle = [];
const waiting = []; // those who want a worker, as {resolve, reject}
let starting = 0;

// Overdue is what a job fails with if it runs out of time.
export class Overdue extends Error {}

const crash = () =>
  new Error("The calculation stopped, perhaps for lack of memory. Your scenario is safe: try a smaller question.");

// call sends a worker a message, and resolves to its reply. Any progress before that goes to tell.
function call(worker, message, tell) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.progress ? tell(data.progress) : resolve(data));
    worker.onerror = worker.onmessageerror = () => reject(crash());
    worker.postMessage(message);
  });
}

function release(worker) {
  if (waiting.length) waiting.shift().resolve(worker);
  else if (idle.length < maxIdle) idle.push(worker);
  else worker.terminate();
}

async function start(engine) {
  starting++;
  const worker = new Worker(engine.script);
  try {
    await call(worker, { module: engine.module });
    release(worker);
  } catch (error) {
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(error);
  }
  starting--;
}

function keepSpare(engine) {
  if (!idle.length && starting < Math.min(waiting.length + 1, 2)) start(engine);
}

function take(engine) {
  const worker = idle.pop() ?? new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  keepSpare(engine);
  return worker;
}

// warmUp resolves once a worker is ready.
export const warmUp = async (engine) => release(await take(engine));

// run resolves to a worker's reply to a job, unless that takes more than limit milliseconds or the signal comes first.
export async function run(engine, job, limit, signal, tell) {
  signal?.throwIfAborted();
  const worker = await take(engine);
  if (signal?.aborted) {
    release(worker);
    throw signal.reason;
  }
  return new Promise((resolve, reject) => {
    let timer = setTimeout(() => fail(new Overdue("This takes longer than the page allows.")), limit);

    function finish(reusable) {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abandon);
      if (reusable) release(worker);
      else {
        worker.onmessage = null;
        worker.terminate();
      }
      keepSpare(engine);
    }

    function fail(error) {
      finish(false);
      reject(error);
    }

    function abandon() {
      clearTimeout(timer);
      timer = setTimeout(() => finish(false), grace);
      reject(signal.reason);
    }

    signal?.addEventListener("abort", abandon);
    call(worker, job, tell).then((reply) => {
      finish(reply.memory < maxMemory);
      resolve(reply);
    }, fail);
  });
}
