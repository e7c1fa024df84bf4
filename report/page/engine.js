// The way to reach the engine from a page that `teamodds serve` serves. The static site has its own.

import { withProgress } from "./progress.js";

// Unreachable is what a request fails with if trying it again may help.
export class Unreachable extends Error {}

// A slow reply has this type: a line of JSON for each {progress}, and then one for the {type, data} or the {error}.
const inLines = "application/x-ndjson";

const unreachable = () => new Unreachable("teamodds cannot be reached. Is it still running?");

// lastLine reads a slow reply. It tells of the progress on the way.
async function lastLine(reply, tell) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (!line.progress) return line;
      tell(line.progress);
    }
  }
  throw unreachable();
}

// post resolves to a Response.
async function post(path, request, signal, tell) {
  function cutOff(error) {
    throw signal?.aborted ? error : unreachable();
  }
  const headers = { "Content-Type": "application/json", Accept: inLines + ", */*" };
  const reply = await fetch(path, { method: "POST", signal, headers, body: JSON.stringify(request) }).catch(cutOff);
  if (reply.status === 429) throw new Unreachable(await reply.text());
  if (!reply.ok) throw new Error(await reply.text());
  if (reply.headers.get("Content-Type") !== inLines) return reply;
  const { type, data, error } = await lastLine(reply, tell).catch(cutOff);
  if (error) throw new Error(error);
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  return new Response(bytes, { headers: { "Content-Type": type } });
}

// view answers a page.Request with a page.View. The signal ends the work.
export const view = (request, signal) =>
  withProgress(async (tell) => (await post("view", request, signal, tell)).json());

// download answers a page.Request with a Blob in some format.
export const download = (request, format) =>
  withProgress(async (tell) => (await post("download/" + format, request, null, tell)).blob());
