import { byId } from './by-id.ts';
import { showToast } from './toast.ts';

const TIMEOUT_MS = 20_000;

let latest: AbortController | undefined;

/**
 * Fetches the page that the form leads to, and shows it in place. Left to the browser, a lost connection would
 * replace the form, and what was typed, with an error page.
 */
export async function search(form: HTMLFormElement): Promise<void> {
  const term = byId<HTMLInputElement>('term');
  const isEmpty = term.value.trim() === '';
  term.setAttribute('aria-invalid', String(isEmpty));
  byId('term-error').hidden = !isEmpty;
  if (isEmpty) {
    term.focus();
    return showToast('Error', byId('term-error').textContent, { isError: true });
  }

  latest?.abort();
  const attempt = (latest = new AbortController());
  const timer = setTimeout(() => attempt.abort(), TIMEOUT_MS);
  // The last answer must not be taken for this one's.
  for (const outcome of document.querySelectorAll('[data-outcome]')) outcome.remove();
  byId('search-failure').hidden = true;
  showPending(true);
  const fetched = await fetchPage(addressOf(form), attempt.signal).catch(() => undefined);
  clearTimeout(timer);
  if (attempt !== latest) return;
  showPending(false);
  if (fetched) showPage(fetched);
  else byId('search-failure').hidden = false;
}

function showPending(isPending: boolean): void {
  const button = byId('search-button');
  button.dataset.label ??= button.textContent;
  button.textContent = (isPending ? button.dataset.pendingLabel : button.dataset.label) ?? '';
}

function addressOf(form: HTMLFormElement): string {
  const filled = [...new FormData(form)].flatMap(([name, value]) =>
    typeof value === 'string' && value.trim() !== '' ? [[name, value.trim()]] : [],
  );
  return `${form.action}?${new URLSearchParams(filled).toString()}`;
}

interface FetchedPage {
  url: string;
  title: string;
  main: HTMLElement;
}

/** Undefined for a page that is not ours, such as a proxy's error or a Wi-Fi sign-in. */
async function fetchPage(address: string, signal: AbortSignal): Promise<FetchedPage | undefined> {
  const response = await fetch(address, { signal, cache: 'no-store' });
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const main = page.querySelector<HTMLElement>('main[data-page]');
  return main ? { url: response.url, title: page.title, main } : undefined;
}

function showPage({ url, title, main }: FetchedPage): void {
  if (url !== location.href) history.pushState(null, '', url);
  document.title = title;
  document.querySelector('main')?.replaceWith(main);
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  if (self !== top) bringIntoView(main);
  makeDialogModal();
}

/** In a frame, the store's page must scroll too. The first banner is the worst. */
function bringIntoView(main: HTMLElement): void {
  const banner = main.querySelector<HTMLElement>('.banner:not([hidden] *, dialog *)');
  if (!banner) return;
  // Some browsers let another site's frame scroll the page only by taking the focus.
  banner.tabIndex = -1;
  banner.focus();
  // The middle is clear of a store's sticky header.
  banner.scrollIntoView({ block: 'center' });
}

/** The server can send a dialog open, but only a script can make it modal. */
export function makeDialogModal(): void {
  const dialog = document.querySelector<HTMLDialogElement>('main dialog[open]');
  if (!dialog) return;
  dialog.removeAttribute('open');
  // Focus goes back here when it closes.
  const term = byId<HTMLInputElement>('term');
  term.focus();
  term.select();
  dialog.showModal();
}
