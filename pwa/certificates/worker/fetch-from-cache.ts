/**
 * WebKit now and then starts a worker outside the service worker's control, and with no server it could then load no
 * WebAssembly. The libraries fetch their own, so this makes the worker's `fetch` look in the app's cache first.
 */
export function fetchFromCacheFirst(): void {
  // Plain HTTP has no cache.
  if (!isSecureContext) return;
  const fetchAsUsual = fetch.bind(self);
  self.fetch = async (request, options) =>
    (await caches.match(request).catch(() => undefined)) ?? fetchAsUsual(request, options);
}
