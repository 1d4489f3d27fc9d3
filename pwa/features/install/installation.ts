import { Signal, type Tablet } from '../../data/tablet-context.ts';
import { hasUnsavedForm } from '../../ui/forms/form-element.tsx';
import { watchReleases, type ReleaseState } from './releases.ts';

const UPDATE_CHECK_MS = 5 * 60_000;
/** While the app would not open offline, or the server refuses this release. */
const URGENT_CHECK_MS = 5000;
const FORM_CHECK_MS = 1000;

export interface InstallationState extends ReleaseState {
  /** Set while the browser offers to install the app. */
  install?: () => void;
  isStorageAtRisk?: boolean;
}

/** Registers the service worker, asks to keep storage, and listens for the browser's offers. */
export function startInstallation({ sync: { connection } }: Tablet): Signal<InstallationState> {
  const state = new Signal<InstallationState>({ isStorageAtRisk: !isSecureContext });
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

  const fetchRelease = watchReleases(change);
  fetchRelease();
  setInterval(fetchRelease, UPDATE_CHECK_MS);
  // A release comes with a restart of the server, or while the tablet is away.
  connection.subscribe(() => ['online', 'outdated'].includes(connection.value) && fetchRelease());
  setInterval(
    () => (state.value.download || connection.value === 'outdated') && fetchRelease(),
    URGENT_CHECK_MS,
  );
  // Nothing syncs until the app is of the server's release, so that update is taken unasked.
  setInterval(
    () => connection.value === 'outdated' && !hasUnsavedForm() && state.value.update?.(),
    FORM_CHECK_MS,
  );
  return state;
}
