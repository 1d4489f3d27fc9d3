import { withoutSymbology } from '#shared-types/batches/gs1.ts';
import { codeInLabel } from '#shared-types/batches/resolve-code.ts';
import { messageOf } from '../ui/forms/use-submit.ts';
import { fill, isField, isTextField } from './keystrokes.ts';
import { ScanQueue, shownCode, type Receiver } from './scan-queue.ts';
import { play } from './sounds.ts';
import { listenForWedge, type Scan, type Wedge } from './wedge.ts';

export const scans = new ScanQueue(play, (error) => messageOf(error, 'Failed to assign batch'));

/** A field that takes scans in its own way listens for this event, whose `detail` is the text, and cancels it. */
export const FIELD_SCAN = 'scan';

let wedge: Wedge | undefined;

/** A scan goes to the screen that is waiting for one, or else into a field. Otherwise the packer is told. */
export function listenForScans(): void {
  wedge = listenForWedge((scan) => (receiverOf(scan) ? scans.add(scan) : putInField(scan)), {
    takes: (scan) => receiverOf(scan)?.recognises(scan) ?? isForField(scan),
    onCutOff: (text) =>
      scans.stop({
        kind: 'block',
        title: 'Stop: the scan did not finish',
        reasons: [
          `Read as: ${shownCode(text)}`,
          'Scan it again. A scanner must end each code with Enter or Tab.',
        ],
      }),
  });
  addEventListener('submit', submitAfterScans, true);
}

let isSubmittingInTurn = false;

/** A form that is sent straight after a scan must hold that scan. */
function submitAfterScans(event: SubmitEvent): void {
  if (!scans.isBusy || isSubmittingInTurn) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  scans.inTurn(async () => {
    await whenKeysAreQuiet();
    isSubmittingInTurn = true;
    (event.target as HTMLFormElement).requestSubmit();
    isSubmittingInTurn = false;
  });
}

/** While the next scan is being typed, a form's fields hold text that is not theirs. */
export async function whenKeysAreQuiet(): Promise<void> {
  await wedge?.whenQuiet();
}

const openDialog = (): Element | undefined =>
  [...document.querySelectorAll('[role=dialog][aria-modal=true]')].at(-1);

function receiverOf({ target }: Scan): Receiver | undefined {
  if (target instanceof Element && target.closest('[data-takes-scans]')) return undefined;
  return scans.receiver(openDialog() !== undefined);
}

function isForField({ text, target, isSure, endsInTab }: Scan): boolean {
  if (!isSure) return false;
  if (!isField(target)) return true;
  if (!isTextField(target)) return /[a-z]/i.test(text) && target instanceof HTMLInputElement;
  // Plain text is in its field already, and its Tab may go on to the next.
  return !endsInTab || textFor(target, text) !== text || target.role === 'combobox';
}

function putInField({ text, target }: Scan): void {
  const field = isField(target) ? target : (openDialog() ?? document).querySelector('input[type=search]');
  if (!isTextField(field)) {
    const reasons = ['Nothing here takes a scan. Tap the field that it is for, and scan it again.'];
    return scans.stop({ kind: 'stop', title: 'Nothing was recorded', reasons, dismissal: 'OK' });
  }
  if (!field.dispatchEvent(new CustomEvent(FIELD_SCAN, { detail: text, bubbles: true, cancelable: true })))
    return;
  if (field instanceof HTMLInputElement) return fill(field, textFor(field, text));
  const { value, selectionStart, selectionEnd } = field;
  fill(field, value.slice(0, selectionStart) + textFor(field, text) + value.slice(selectionEnd));
}

/** A field for a code or a lot wants the one in a label. A field for a link or a note wants the link. */
function textFor(field: HTMLInputElement | HTMLTextAreaElement, scanned: string): string {
  return (field.type === 'text' ? codeInLabel(scanned) : undefined) ?? withoutSymbology(scanned);
}
