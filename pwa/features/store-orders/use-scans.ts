import { useWedgeScanner } from '../../scanner/use-wedge-scanner.ts';

/** Takes what a scanner types, unless the person is in a dialog or a Custom entry, whose field gets it. */
export function useScans(onScan: (text: string) => void): void {
  useWedgeScanner((text, target) => {
    const isForField = target instanceof Element && target.closest('[role="dialog"], [data-takes-scans]');
    if (!isForField) return onScan(text);
    if (!(target instanceof HTMLInputElement) || target.type !== 'text') return;
    // Set past React's own watch on the element, so that it counts as typing.
    Reflect.set(HTMLInputElement.prototype, 'value', text, target);
    target.dispatchEvent(new Event('input', { bubbles: true }));
  });
}
