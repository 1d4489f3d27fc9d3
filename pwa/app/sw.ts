import { PUBLIC_PAGE, SERVER_ONLY } from '#shared-types/public/addresses.ts';
import { hashOf } from '#shared-types/values/hash.ts';
import { fetchUntilSilent } from '../sync/fetch-until-silent.ts';

/* Keeps one release of the app for offline use, in a cache of its own. It never stores a customer page or an API reply. */

interface AppFile {
  url: string;
  /** The SHA-256 of its bytes, in base64. */
  revision: string;
}

/** The DOM's types and a worker's cannot share a program, so this names the little that is used. */
interface WorkerEvent extends MessageEvent<{ type?: string } | undefined> {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  __WB_MANIFEST: AppFile[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const FILES = self.__WB_MANIFEST;
const CACHE = `release-${hashOf(JSON.stringify(FILES))}`;
const APP_PAGE = '/index.html';
const DOWNLOAD_TIMEOUT_MS = 30_000;
const PAGE_TIMEOUT_MS = 10_000;

self.addEventListener('install', (event) => event.waitUntil(downloadRelease()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('message', (event) => {
  if (event.data?.type === 'SKIP_WAITING') event.waitUntil(self.skipWaiting());
  if (event.data?.type === 'CLAIM') event.waitUntil(self.clients.claim());
  if (event.data?.type === 'STARTED') event.waitUntil(dropEarlierReleases());
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || request.method !== 'GET') return;
  if (FILES.some(({ url }) => `/${url}` === pathname) || pathname.startsWith('/assets/'))
    event.respondWith(cachedFile(pathname));
  else if (request.mode === 'navigate') event.respondWith(openPage(request, pathname));
});

/** A failure leaves the release before this one in use, and what has arrived is kept for the next attempt. */
async function downloadRelease(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const file of FILES) {
    const path = `/${file.url}`;
    if (await cache.match(path)) continue;
    const response =
      (await ifGenuine(file, await caches.match(path))) ??
      (await ifGenuine(file, await download(path, 'default'))) ??
      // The browser's own cache may hold what a proxy once answered.
      (await ifGenuine(file, await download(path, 'reload')));
    if (!response) throw new Error(`${path} is not the file that this release was built with`);
    await cache.put(path, response);
  }
}

/** Returns the browser's own response, since Chromium keeps no compiled code for one that a script has made. */
async function download(path: string, cache: RequestCache): Promise<Response> {
  let original: Response | undefined;
  const start = async (signal: AbortSignal): Promise<Response> =>
    (original = await fetch(path, { cache, signal })).clone();
  const watched = await fetchUntilSilent(start, DOWNLOAD_TIMEOUT_MS);
  // A browser opens no page from a response that was redirected.
  if (!original || original.redirected) return watched;
  await watched.arrayBuffer();
  return original;
}

/** A proxy or a Wi-Fi sign-in page can answer 200 to anything. */
async function ifGenuine(
  { revision }: AppFile,
  response: Response | undefined,
): Promise<Response | undefined> {
  if (!response?.ok) return undefined;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await response.clone().arrayBuffer()));
  return btoa(String.fromCharCode(...digest)) === revision ? response : undefined;
}

/** A tab that still runs an earlier release finds its files in that release's cache. */
async function cachedFile(path: string): Promise<Response> {
  return (await caches.match(path, { cacheName: CACHE })) ?? (await caches.match(path)) ?? fetch(path);
}

/** The app's screens come from the cache. The server's pages are fetched, and if that fails the app says why. */
function openPage(request: Request, path: string): Promise<Response> {
  if (!PUBLIC_PAGE.test(path) && !SERVER_ONLY.test(path)) return cachedFile(APP_PAGE);
  // A backup or an export can take long to begin.
  const limit = path.startsWith('/api/')
    ? []
    : [new Promise<never>((_, fail) => setTimeout(fail, PAGE_TIMEOUT_MS))];
  return Promise.race([fetch(request), ...limit]).catch(() => cachedFile(APP_PAGE));
}

/** Deletes older caches when the only open tab has just started, since no tab can then be running them. */
async function dropEarlierReleases(): Promise<void> {
  const { installing, waiting } = self.registration;
  if (installing || waiting || (await self.clients.matchAll()).length > 1) return;
  const names = await caches.keys();
  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) await caches.delete(name);
}
