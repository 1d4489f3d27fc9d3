import { codeInAddress } from '#shared-types/batches/resolve-code.ts';
import { slipTokenIn } from '#shared-types/orders/slip-url.ts';
import { isAllDigits } from '#shared-types/public/lookup.ts';
import { listenForWedge } from '../../scanner/wedge.ts';
import { byId } from './by-id.ts';
import { openScanner } from './scanner.ts';
import { makeDialogModal, search } from './search.ts';
import { showToast } from './toast.ts';

function searchForScan(text: string): void {
  const form = byId<HTMLFormElement>('search');
  const types = form.elements.namedItem('type') as RadioNodeList | null;
  if (types) types.value = isAllDigits(text) ? 'order' : 'batch';
  byId<HTMLInputElement>('term').value = text;
  showToast('QR Code Scanned', describe(text, types?.value));
  void search(form);
}

function describe(text: string, lookupType: string | undefined): string {
  if (slipTokenIn(text)) return 'Found a packing slip';
  const code = codeInAddress(text) ?? text;
  if (lookupType === undefined) return `Verifying batch code: ${code}`;
  return `Found ${lookupType === 'order' ? 'order number' : 'batch code'}: ${code}`;
}

// The listeners are on the document, because each search replaces the form.
document.addEventListener('submit', (event) => {
  if (event.target !== byId('search')) return;
  event.preventDefault();
  void search(byId('search'));
});

document.addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.closest('#scan-button')) openScanner(searchForScan);
});

listenForWedge(({ text, target }) => {
  // A result has no form, and the next vial is likely on its way.
  if (!document.getElementById('search'))
    return location.assign(`/verification?code=${encodeURIComponent(text)}`);
  // Plain text that was aimed at a box is that box's, and leaves the chosen kind of search alone.
  if (target instanceof HTMLInputElement && target.type !== 'radio' && !text.includes('://')) {
    target.value = text;
    return void search(byId('search'));
  }
  byId<HTMLDialogElement>('scanner').close();
  searchForScan(text);
});

// A verdict in the history may be out of date.
addEventListener('popstate', () => location.reload());

document.documentElement.classList.add('scripted');
makeDialogModal();
