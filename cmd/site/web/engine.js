// The way to reach the engine from the static site, where it runs in this browser.

import { timeLimit } from "./engine-facts.js";
import { load } from "./engine-load.js";
import { Overdue, run } from "./engine-pool.js";
import { withProgress } from "./progress.js";

// Unreachable is what a request fails with if trying it again may help.
export class Unreachable extends Error {}

async function ask(request, format, signal) {
  const job = { request: JSON.stringify(request), format };
  const engine = await load().catch((error) => {
    throw error instanceof TypeError ? new Unreachable("teamodds could not be loaded. Are you online?") : error;
  });
  // No deadline fires inside a busy worker. It is ended instead, and another words the reply.
  const reply = await withProgress((tell) =>
    run(engine, job, timeLimit, signal, tell).catch((error) => {
      if (!(error instanceof Overdue)) throw error;
      return run(engine, { ...job, late: true }, timeLimit, signal, tell);
    }),
  );
  if (reply.error) throw new Error(reply.error);
  return reply;
}

// view answers a page.Request with a page.View. The signal ends the work.
export async function view(request, signal) {
  const { data } = await ask(request, "", signal);
  return JSON.parse(new TextDecoder().decode(data));
}

// download answers a page.Request with a Blob in some format.
export async function download(request, format) {
  if (format === "png") return drawn(await download(request, "svg"));
  const { data, type } = await ask(request, format);
  return new Blob([data], { type });
}

// drawn turns an SVG into a PNG, at 192 dots an inch as `serve` does. That saves the engine a rasterizer.
async function drawn(svg) {
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(await svg.text());
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = 2 * image.width;
  canvas.height = 2 * image.height;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("This plot is too large for the browser to draw as a PNG. Download the SVG.");
  return png;
}

load().catch(() => {}); // it shows its own failure, and the next request tries again
