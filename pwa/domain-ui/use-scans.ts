import { useEffectEvent, useLayoutEffect } from 'react';
import { BATCH_CODE_NOT_FOUND } from '#shared-types/batches/batch-code.ts';
import { withoutSymbology } from '#shared-types/batches/gs1.ts';
import { codeInLabel } from '#shared-types/batches/resolve-code.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { ordersWithNumber } from '#shared-types/orders/find-order.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { slipTokenIn } from '#shared-types/orders/slip-url.ts';
import { isAllDigits } from '#shared-types/public/lookup.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { orderOfSlip } from '../data/order-of-slip.ts';
import { useTablet, type Tablet } from '../data/tablet-context.ts';
import type { BatchEntry, Catalogue } from '../data/use-catalogue.ts';
import { shownCode, type Stop } from '../scanner/scan-queue.ts';
import { scans, whenKeysAreQuiet } from '../scanner/scans.ts';
import type { Scan } from '../scanner/wedge.ts';

/** A scan, with all that it may mean. */
export interface ReadScan extends Scan {
  /** The batches that it names. If there are several, a person must choose. */
  entries: BatchEntry[];
  /** The orders that have it as their number, or on their packing slip. */
  orders: Order[];
  /** An address or a GS1 barcode, which is never an order's number. */
  isLabel: boolean;
}

interface ScanHandlers {
  /** Scans wait while it loads. */
  catalogue: Catalogue | undefined;
  isInDialog?: boolean;
  /** Whether text that was typed too slowly to be surely a scan is one. A vial's code or label always is. */
  recognises?(scan: Scan): boolean;
  /** Awaited before a scan is handed over. */
  whenReady?(): Promise<void>;
  /** The next scan waits until this ends. It either records, or says why not with `scans.stop`. */
  onScan(scan: ReadScan): void | Promise<void>;
}

/** Makes this screen or dialog the one that scans go to, wherever the focus is. */
export function useScans({
  catalogue,
  isInDialog = false,
  recognises,
  whenReady,
  onScan,
}: ScanHandlers): void {
  const tablet = useTablet();
  const isReady = catalogue !== undefined;
  const isScan = useEffectEvent(
    (scan: Scan) => scan.isSure || isVial(catalogue, scan) || recognises?.(scan) === true,
  );
  const resolve = useEffectEvent(async (text: string) => (await catalogue?.resolve(text)) ?? []);
  const wait = useEffectEvent(async () => whenReady?.());
  const handOver = useEffectEvent(onScan);

  // Before the screen shows, so that no scan falls between two screens.
  useLayoutEffect(() => {
    let isOpen = true;
    async function take(scan: Scan): Promise<boolean> {
      const text = withoutSymbology(scan.text);
      const entries = await resolve(scan.text);
      const orders = entries.length > 0 && !isAllDigits(text) ? [] : await ordersMeantBy(tablet, text);
      await wait();
      if (scan.target) await whenKeysAreQuiet();
      if (!isOpen) return false;
      await handOver({ ...scan, text, entries, orders, isLabel: isLabel(scan.text) });
      return true;
    }
    const end = scans.receive({ isInDialog, isReady, recognises: (scan) => isScan(scan), take });
    return () => {
      isOpen = false;
      end();
    };
  }, [tablet, isInDialog, isReady]);
}

/** For a screen whose parts take scans: those made while none is showing wait for the next. */
export function useAwaitedScans(): void {
  useScans({ catalogue: undefined, onScan() {} });
}

export function unknownCode({ text }: Scan, ...more: string[]): Stop {
  const reasons = [BATCH_CODE_NOT_FOUND, `Read as: ${shownCode(text)}`, ...more];
  return { kind: 'stop', title: 'Stop: unknown code', reasons };
}

/** Calls `take` with the scanned batch, after asking which it is if two share the code. */
export async function withOneBatch(
  entries: BatchEntry[],
  take: (entry: BatchEntry) => void | Promise<void>,
): Promise<void> {
  const [entry, another] = entries;
  if (!entry) return;
  if (!another) return take(entry);
  scans.stop({
    kind: 'question',
    title: 'Which batch is this vial from?',
    reasons: [`Two batches share the code ${entry.batch.batchCode}.`],
    choices: entries.map((each) => ({
      label: [each.product, each.batch.sellerName, `expires ${formatDate(each.batch.expiryDate)}`]
        .filter(Boolean)
        .join(', '),
      run: () => take(each),
    })),
  });
}

function isLabel(text: string): boolean {
  return text.includes('://') || codeInLabel(text) !== undefined || slipTokenIn(text) !== undefined;
}

function isVial(catalogue: Catalogue | undefined, { text, target }: Scan): boolean {
  // A note may hold a link or a code, and a number may be a quantity.
  if (target instanceof HTMLTextAreaElement || /^\d{0,4}$/.test(text)) return false;
  return isLabel(text) || Boolean(catalogue?.carrying(withoutSymbology(text)).length);
}

async function ordersMeantBy(tablet: Tablet, text: string): Promise<Order[]> {
  const token = slipTokenIn(text);
  if (!token) return tablet.view.read((rows) => ordersWithNumber(rows, text));
  const order = await orderOfSlip(tablet, token);
  return order && isLive(order) ? [order] : [];
}
