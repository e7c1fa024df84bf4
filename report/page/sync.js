// Brings the screen up to a state: first the text and the form together, and then the odds.

import * as engine from "./engine.js";
import * as screen from "./screen.js";

const retryDelay = 1000;
let latest = null; // ends the work whose replies are still wanted

// requestFor is the page.Request for a state with no changes pending.
export function requestFor({ yaml, ask, shelf }) {
  return { yaml, ask, shelf, narrow: innerWidth < 560 };
}

// ask tries until the engine can be reached. It throws once the signal says that the reply is not wanted.
async function ask(request, signal) {
  for (let tries = 1; ; tries++) {
    try {
      const view = await engine.view(request, signal);
      signal.throwIfAborted();
      if (tries > 1) screen.showWaiting();
      return view;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof engine.Unreachable)) throw error;
      screen.showTrouble(error.message + " Your changes are kept, and the page will catch up by itself.");
    }
    await new Promise((resolve) => setTimeout(resolve, retryDelay));
    signal.throwIfAborted();
  }
}

// makeChanges returns the view, without odds, of a state once its changes are made. The edits were all made on
// one form, so they go in one request. Whatever is opened after them takes a request of its own.
async function makeChanges(state, signal) {
  const edits = state.changes.flatMap((change) => change.edit ?? []);
  const batches = state.changes.filter((change) => !change.edit);
  if (edits.length || !batches.length) batches.unshift({ edits });
  let view = { yaml: state.yaml, shelf: state.shelf };
  for (const batch of batches) {
    view = await ask({ ...requestFor(state), yaml: view.yaml, shelf: view.shelf, ...batch, formOnly: true }, signal);
  }
  return { view, edits };
}

// sync ends any earlier sync. It calls made with the view of the changes, or refused if they cannot be made.
export async function sync(state, { made, refused }) {
  latest?.abort();
  latest = new AbortController();
  const { signal } = latest;
  let isPending = state.changes.length > 0;
  try {
    let { view, edits } = await makeChanges(state, signal);
    isPending = false;
    made(view, edits);
    if (!view.failed) {
      const { form, tools } = view;
      view = await ask(requestFor({ ...state, yaml: view.yaml, shelf: view.shelf }), signal);
      // The question may have found fault with an input.
      if (view.failed || view.form !== form || view.tools !== tools) screen.showInputs(view);
    }
    screen.showOdds(view);
  } catch (error) {
    if (signal.aborted) return;
    if (isPending) refused(error);
    else screen.showTrouble(error.message);
  }
}
