// Over HTTPS, pages are kept where the service worker finds them, each in a cache named after its address.

export const HOME = "/";

/** Keeps a page with the files that it names. False if the server is out of reach.
 * @param {string} path @param {string[]} [imported] further files, which its scripts load */
export async function copyPage(path, imported = []) {
  const response = await fetch(path).catch(() => undefined);
  if (!response?.ok) return false;
  const links = (await response.clone().text()).matchAll(/(?:src|href)="(\/static\/[^"]+)"/g);
  const named = Array.from(links, (link) => link[1]);
  const files = new Set([...named, ...imported].map((file) => new URL(file, location.href).href));
  const cache = await caches.open(path);
  await cache.addAll([...files]);
  // Last, so that a page is never there without its files.
  await cache.put(path, response);
  for (const old of await cache.keys()) if (old.url.includes("/static/") && !files.has(old.url)) cache.delete(old);
  await navigator.serviceWorker.register("/service-worker.js");
  await navigator.serviceWorker.ready;
  return true;
}
