import { byId } from './by-id.ts';

const SHOWN_MS = 5000;

/** One at a time: a new toast replaces the last. */
export function showToast(title: string, body: string, { isError = false } = {}): void {
  const toast = Object.assign(document.createElement('div'), {
    className: isError ? 'toast error' : 'toast',
  });
  toast.append(Object.assign(document.createElement('b'), { textContent: title }), body);
  byId('toasts').replaceChildren(toast);
  setTimeout(() => toast.remove(), SHOWN_MS);
}
