// The way to reach the engine from a page that `teamodds serve` serves. The static site has its own.

// Unreachable is what a request fails with if trying it again may help.
export class Unreachable extends Error {}

async function post(path, request, signal) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(path, { method: "POST", signal, headers, body: JSON.stringify(request) }).catch((error) => {
    throw signal?.aborted ? error : new Unreachable("teamodds cannot be reached. Is it still running?");
  });
  if (reply.status === 429) throw new Unreachable(await reply.text());
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

// view answers a page.Request with a page.View. The signal ends the work.
export const view = async (request, signal) => (await post("view", request, signal)).json();

// download answers a page.Request with a Blob in some format.
export const download = async (request, format) => (await post("download/" + format, request)).blob();
