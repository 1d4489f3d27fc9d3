/** How the app's own files stand on this device. */
export interface ReleaseState {
  /** Set until this tab will work offline. */
  download?: 'running' | 'failed';
  /** Set while a new release is waiting. It reloads this tab, and no other. */
  update?: () => void;
}

const REMIND_MS = 2000;

const reload = (): void => location.reload();

/**
 * Chromium swaps workers once the old one has stopped. If a request restarts it just then, the swap waits five minutes,
 * or for the next navigation. A hidden frame makes one without disturbing the page.
 */
function remindBrowserToSwap(): void {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, src: '/icons/icon.svg' });
  frame.onload = () => frame.remove();
  document.body.append(frame);
}

/** Registers the service worker and reports on it. Returns what fetches the server's release, if that is not here. */
export function watchReleases(report: (state: ReleaseState) => void): () => void {
  const workers = navigator.serviceWorker;
  const ownScript = document.querySelector('script[src^="/assets/"]')?.getAttribute('src') ?? '';
  let registration: ServiceWorkerRegistration | undefined;
  let hasFailed = false;
  let isReplaced = false;
  let reminders: ReturnType<typeof setInterval> | undefined;

  function review(): void {
    const { active, waiting } = registration ?? {};
    // A tab that was hard-reloaded, or was loading as the first download ended, still fetches its screens from the server.
    if (!workers.controller) active?.postMessage({ type: 'CLAIM' });
    function takeWaiting(): void {
      workers.addEventListener('controllerchange', reload);
      waiting?.postMessage({ type: 'SKIP_WAITING' });
      reminders ??= setInterval(remindBrowserToSwap, REMIND_MS);
    }
    report({
      download: workers.controller ? undefined : hasFailed ? 'failed' : 'running',
      // The first service worker is also briefly `waiting`, which does not mean an update.
      update: active && waiting ? takeWaiting : isReplaced ? reload : undefined,
    });
  }

  function follow(worker: ServiceWorker | null): void {
    worker?.addEventListener('statechange', () => {
      hasFailed ||= worker.state === 'redundant';
      review();
    });
  }

  async function check(): Promise<unknown> {
    if (registration?.installing) return undefined;
    if (registration?.active) return registration.update();
    // The browser drops the registration when its first install fails.
    const made = await workers.register('/sw.js');
    registration = made;
    made.onupdatefound = () => follow(made.installing);
    return follow(made.installing ?? made.waiting);
  }

  // Another tab took an update, or the first download has ended. This tab may or may not be of that release.
  workers.addEventListener('controllerchange', () => {
    clearInterval(reminders);
    void fetch('/index.html')
      .then(async (page) => (isReplaced = !(await page.text()).includes(ownScript)))
      .then(review, review);
  });
  workers.controller?.postMessage({ type: 'STARTED' });
  review();
  return () =>
    void check()
      .catch(() => (hasFailed = true))
      .then(review);
}
