import { Dexie } from 'dexie';
import type { Tablet } from './tablet.ts';

const POLL_MS = 4000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;
/** How long to wait when another tab is uploading the same file. */
const OTHER_TAB_MS = 30_000;
/** Long enough for a slow tablet to draw the confirmation of a save before the work that follows it. */
const AFTER_WRITE_MS = 100;

/** Syncs after each save, on focus, on reconnect and every few seconds, for as long as the page lives. */
export function startSyncLoop(tablet: Tablet): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  const syncFiles = oneAtATime(async () => {
    // The next round of commands reports the connection, and starts this again.
    const outcome = await tablet.sync.syncFiles().catch(() => 'idle');
    if (outcome === 'sent') syncNow();
    if (outcome === 'taken') await new Promise((resume) => setTimeout(resume, OTHER_TAB_MS));
  });

  // navigator.onLine is never consulted: it is wrong both ways. Every tab may sync, so a frozen one blocks none.
  const syncNow = oneAtATime(async () => {
    clearTimeout(timer);
    const connection = await tablet.sync.syncCommands();
    const isMoving = connection === 'online' || connection === 'catching-up';
    failures = isMoving ? 0 : failures + 1;
    if (isMoving) syncFiles();
    const retryMs = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS);
    timer = setTimeout(poll, connection === 'online' ? POLL_MS : retryMs);
  });

  function poll(): void {
    const { outbox = [], uploads = [], meta } = tablet.view.state.value ?? {};
    const hasUnsent = outbox.length + uploads.length + (meta?.endedTokens.length ?? 0) > 0;
    if (document.visibilityState === 'visible' || hasUnsent) syncNow();
  }

  const refreshView = oneAtATime(() => tablet.view.refresh().catch((error: unknown) => console.error(error)));
  // Dexie tells of a write in any tab.
  Dexie.on('storagemutated', () => void setTimeout(refreshView, AFTER_WRITE_MS));
  tablet.sync.connection.subscribe(refreshView);

  function wake(): void {
    // A frozen tab hears nothing of what the others stored.
    refreshView();
    poll();
  }
  tablet.syncWanted.subscribe(() => {
    setTimeout(syncNow, tablet.view.state.value?.outbox.length ? AFTER_WRITE_MS : 0);
  });
  window.addEventListener('online', syncNow);
  window.addEventListener('focus', wake);
  document.addEventListener('visibilitychange', wake);
  syncNow();
}

/** A call made during a run leads to one more run after it. */
function oneAtATime(work: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  return function start(): void {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    void work().finally(() => {
      isRunning = false;
      if (isWanted) start();
    });
  };
}
