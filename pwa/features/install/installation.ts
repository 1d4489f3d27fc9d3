import { Workbox } from 'workbox-window';
import { Signal, type Tablet } from '../../data/tablet-context.ts';
import { hasUnsavedForm } from '../../ui/form-element.tsx';

const UPDATE_CHECK_MS = 60 * 60_000;
/** While the server refuses this release. */
const URGENT_CHECK_MS = 15_000;
const FORM_CHECK_MS = 1000;

export interface InstallationState {
  /** Set while the browser offers to install the app. */
  install?: () => void;
  /** Set while a new release is waiting. It reloads this tab, and no other. */
  update?: () => void;
  isStorageAtRisk?: boolean;
}

/** Registers the service worker, asks to keep storage, and listens for the browser's offers. */
export function startInstallation({ sync: { connection } }: Tablet): Signal<InstallationState> {
  const state = new Signal<InstallationState>({});
  const change = (changes: InstallationState): void => state.set({ ...state.value, ...changes });

  window.addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    change({
      install() {
        change({ install: undefined });
        void (event as Event & { prompt(): Promise<unknown> }).prompt();
      },
    });
  });
  if (!isSecureContext) return state;

  const askToPersist = (): void =>
    void navigator.storage?.persist?.().then((isKept) => change({ isStorageAtRisk: !isKept }));
  askToPersist();
  window.addEventListener('appinstalled', askToPersist);
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return state;

  const lookForUpdate = registerWorker((update) => change({ update }));
  setInterval(lookForUpdate, UPDATE_CHECK_MS);
  // Nothing syncs until the app is of the server's release, so that update is taken unasked.
  let timers: ReturnType<typeof setInterval>[] = [];
  connection.subscribe(() => {
    for (const timer of timers) clearInterval(timer);
    if (connection.value !== 'outdated') return;
    lookForUpdate();
    timers = [
      setInterval(lookForUpdate, URGENT_CHECK_MS),
      setInterval(() => hasUnsavedForm() || state.value.update?.(), FORM_CHECK_MS),
    ];
  });
  return state;
}

/** Returns what asks the server for a new release. */
function registerWorker(offerUpdate: (update: () => void) => void): () => void {
  const worker = new Workbox('/sw.js');
  const reload = (): void => location.reload();
  worker.addEventListener('waiting', () => {
    offerUpdate(() => {
      worker.addEventListener('controlling', reload);
      worker.messageSkipWaiting();
    });
  });
  // Another tab accepted the update. This one goes on with the code that it has loaded.
  worker.addEventListener(
    'controlling',
    ({ isUpdate, isExternal }) => (isUpdate || isExternal) && offerUpdate(reload),
  );
  // Both fail with no network, and are tried again later.
  worker.register().catch(() => {});
  return () => void worker.update().catch(() => {});
}
