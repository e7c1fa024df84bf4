// The address holds the scenario, the question and any changes that the engine has not made yet.
// They come after the #, where no server sees them.

const maxLength = 1_000_000; // Firefox refuses an address of over 2²⁰ characters
// Safari throws after 100 history calls in 30 seconds. A burst, and then one call a pause, stays under that.
const period = 30_000;
const burst = 40;
const pause = 600;

let calls = []; // the times of recent history calls
let waiting = null; // the write that is held back
let timer = null;

// hashOf returns null for a state that is too long for an address.
export function hashOf({ yaml, changes, ask }) {
  const pairs = [...Object.entries(ask).filter(([, value]) => value), ["yaml", yaml]];
  const pending = changes.filter((change) => !change.files);
  if (pending.length) pairs.push(["pending", JSON.stringify(pending)]);
  const hash = "#" + new URLSearchParams(pairs);
  return hash.length <= maxLength ? hash : null;
}

function changesIn(text) {
  try {
    return JSON.parse(text).filter((change) => change.edit || change.example || change.action);
  } catch {
    return []; // there are none, or the link was cut short
  }
}

// read returns the state in a hash. What that leaves out is as on the opening page.
export function read(openingYAML, hash = location.hash) {
  if (history.state) return history.state;
  const { yaml = openingYAML, pending, ...ask } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return { yaml, changes: changesIn(pending), ask };
}

// write puts a state in the address, as a new entry for Back if it is a new step.
export function write(state, isNewStep) {
  waiting = { state, isNewStep: isNewStep || waiting?.isNewStep };
  calls = calls.filter((time) => time > performance.now() - period);
  if (calls.length < burst) flush();
  else timer ??= setTimeout(flush, pause);
}

function flush() {
  clearTimeout(timer);
  timer = null;
  if (!waiting) return;
  const { state, isNewStep } = waiting;
  waiting = null;
  const hash = hashOf(state);
  if (hash === location.hash) return;
  calls.push(performance.now());
  // A state that is too long stays in the history entry, where Back and reload find it.
  const entry = hash ? null : state;
  try {
    history[isNewStep ? "pushState" : "replaceState"](entry, "", hash ?? "#too-long-for-a-link");
  } catch {
    waiting = { state, isNewStep };
    timer = setTimeout(flush, 5 * pause);
  }
}

// A write that is held back was meant for the entry that has just been left.
addEventListener("popstate", () => (waiting = null));
