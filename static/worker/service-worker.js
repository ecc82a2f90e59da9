// Answers with the copies that js/common/copies.js has made, when the server does not.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE = 4000;

/** @param {Request} request */
async function pageOrCopy(request) {
  const { pathname } = new URL(request.url);
  const copy = await caches.match(pathname, { cacheName: pathname, ignoreVary: true });
  if (!copy) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fetch(request).catch(() => undefined), late]);
  if (!(response instanceof Response) || response.status > 500) return copy;
  if (response.status === 404) await caches.delete(pathname);
  return response;
}

/** @param {Request} request */
const copyOrFile = async (request) => (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageOrCopy(request));
  else if (["script", "style", "image"].includes(request.destination)) event.respondWith(copyOrFile(request));
});
