// The service worker, which keeps one whole version of the site for use offline. `folder` is that version's own.

const home = self.registration.scope;
// Sites on one origin share their caches, so each name says whose it is.
const ours = `teamodds ${home} `;
const current = ours + folder;
// How many milliseconds a poor line gets to bring a newer home page.
const patience = 2000;

async function keep() {
  const page = await fetch(home, { cache: "no-cache" });
  const text = await page.text();
  if (!page.ok || !text.includes(folder)) throw new Error("The home page is of another version.");
  const cache = await caches.open(current);
  await cache.addAll(assets);
  await cache.put(home, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  // Open pages need nothing more of the version before.
  await self.skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(ours) && name !== current);
  await Promise.all(older.map((name) => caches.delete(name)));
}

const kept = (url) => caches.match(url, { cacheName: current, ignoreVary: true });

// The network comes first, so that a new version shows at the first visit after it is published.
async function homePage(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, patience));
  const reply = await Promise.race([fresh, late]).catch(() => null);
  if (reply && reply.status < 500) return reply;
  return (await kept(home)) ?? fresh;
}

const asset = async (request) => (await kept(request.url)) ?? fetch(request);

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === home || url === home + "index.html") event.respondWith(homePage(event.request));
  else if (url.startsWith(home + folder)) event.respondWith(asset(event.request));
});
