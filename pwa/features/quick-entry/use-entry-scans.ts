import { useEffect, useRef, type RefObject } from 'react';
import { isAllDigits } from '#shared-types/public/lookup.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { useWedgeScanner } from '../../scanner/use-wedge-scanner.ts';

interface EntryScanTerms {
  /** Scans wait while it loads. */
  catalogue: Catalogue | undefined;
  /** They wait then too, since the form is about to be cleared. */
  isSaving(): boolean;
  numberInput: RefObject<HTMLInputElement | null>;
  batchInput: RefObject<HTMLInputElement | null>;
  onOrderNumber(orderNumber: string): void;
  onBatch(scanned: string): void;
}

/** Sends each scan of a hand scanner to the field that it belongs in, wherever the focus is. */
export function useEntryScans({
  catalogue,
  isSaving,
  numberInput,
  batchInput,
  onOrderNumber,
  onBatch,
}: EntryScanTerms): { dropWaiting(): void } {
  const waiting = useRef<{ text: string; target: EventTarget | null }[]>([]);

  async function isOrderNumber(
    batches: Catalogue,
    text: string,
    target: EventTarget | null,
  ): Promise<boolean> {
    const isInNumber = target === numberInput.current;
    const isNumberAwaited =
      isInNumber || (numberInput.current?.value === '' && target !== batchInput.current);
    // A label that we do not know is still a label.
    if (!isNumberAwaited || text.includes('://')) return false;
    return (isInNumber && isAllDigits(text)) || (await batches.resolve(text)).length === 0;
  }

  async function takeWaiting(): Promise<void> {
    if (!catalogue || isSaving()) return;
    for (const { text, target } of waiting.current.splice(0)) {
      if (await isOrderNumber(catalogue, text, target)) onOrderNumber(text);
      else onBatch(text);
    }
  }

  useWedgeScanner((text, target) => {
    waiting.current.push({ text, target });
    void takeWaiting();
  });
  useEffect(() => void takeWaiting());
  return { dropWaiting: () => void waiting.current.splice(0) };
}
