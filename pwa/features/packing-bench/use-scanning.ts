import { useRef, useState } from 'react';
import { isUnfit, type Verdict } from '#shared-types/batches/verdict.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { isStoreOrder, type StoreOrder } from '#shared-types/orders/order.ts';
import { slipTokenIn } from '#shared-types/orders/slip-url.ts';
import { placeOnLine, type OrderProgress } from '#shared-types/packing/order-progress.ts';
import { isSent } from '#shared-types/packing/packing-status.ts';
import { totalsAfter, vialsAt, type Addition } from '#shared-types/packing/packing-totals.ts';
import { titleOf } from '#shared-types/product-matching/line-text.ts';
import { contentsOfOne } from '#shared-types/product-matching/link-product.ts';
import type { StoreDetails } from '#shared-types/store/store-order.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useOpenBench } from '../../domain-ui/packing/bench-navigation.ts';
import { otherShareWords } from '../../domain-ui/packing/other-share.ts';
import type { ScanOptions, ScanOutcome } from '../../domain-ui/packing/packer.ts';
import { useShelf } from '../../domain-ui/packing/shelf.ts';
import { useRecentOnly } from '../../domain-ui/recent-only.tsx';
import { unknownCode, useScans, withOneBatch, type ReadScan } from '../../domain-ui/use-scans.ts';
import { shownCode, type Stop } from '../../scanner/scan-queue.ts';
import { scans } from '../../scanner/scans.ts';

export interface PackedVial {
  key: number;
  entry: BatchEntry;
  addition: Addition;
  /** The key of the line that it counts for. An extra has none. */
  lineKey: string | undefined;
  /** The order once it was packed. */
  after: OrderProgress;
}

export interface Scanning {
  /** Oldest first. */
  packed: PackedVial[];
  undo(vial: PackedVial): void;
}

/** False once the pencil or another device has taken it out. */
export function isStillPacked({ addition, after }: PackedVial, progress: OrderProgress): boolean {
  return vialsAt(progress, addition) >= vialsAt(after, addition);
}

const AFTER_SALE_HINT =
  'If it came back, or replaces another, tap “Record a return” or “Send a replacement”.';
const LANDING_FAULTS: Record<string, string> = { full: 'one too many', wrong: 'wrong product' };
const BATCH_FAULTS: Partial<Record<Verdict, string>> = { failed_test: 'failed a test' };

/** Packs each scanned vial into one order. */
export function useScanning(orderId: string): Scanning {
  const { catalogue, packer, share } = useShelf();
  const { view } = useTablet();
  const openBench = useOpenBench();
  const recentOnly = useRecentOnly('orders');
  const [packed, setPacked] = useState<PackedVial[]>([]);
  const lastKey = useRef(0);
  const isTakenOn = useRef(false);

  const readDetails = async (): Promise<StoreDetails | null | undefined> =>
    (await view.read((rows) => followOrder(rows, orderId)))?.store;

  /** The first vial for another tablet's order is asked about. */
  async function start(entry: BatchEntry): Promise<void> {
    const details = share.count > 1 && !isTakenOn.current && (await readDetails());
    const reason = details && otherShareWords(details, await packer.progress(orderId), share);
    if (!reason) return pack(entry);
    function takeOn(): Promise<void> {
      isTakenOn.current = true;
      return pack(entry);
    }
    scans.stop({
      kind: 'question',
      title: 'Pack another tablet’s order?',
      reasons: [reason],
      choices: [{ label: 'Yes, pack it here', run: takeOn }],
    });
  }

  async function pack(entry: BatchEntry, options: ScanOptions = {}): Promise<void> {
    const outcome = await packer.scan(orderId, entry, options);
    if (outcome.kind !== 'packed') return scans.stop(await stopFor(outcome, entry));
    const { addition, progress } = outcome;
    const lineKey = placeOnLine(progress.lines, addition.lineId, entry.peptide.id)?.key;
    const vial = { key: ++lastKey.current, entry, addition, lineKey, after: progress };
    scans.confirm(progress.missing === 0 ? 'complete' : 'packed');
    setPacked((current) => [...current, vial]);
  }

  async function stopFor(
    outcome: Exclude<ScanOutcome, { kind: 'packed' }>,
    entry: BatchEntry,
  ): Promise<Stop> {
    if (outcome.kind === 'warned') {
      const { verdict } = entry;
      const faults = [isUnfit(verdict) && (BATCH_FAULTS[verdict] ?? verdict), LANDING_FAULTS[outcome.target]];
      const mayBeBack =
        outcome.target === 'full' &&
        (isSent((await readDetails())?.status ?? '') || (await packer.progress(orderId)).unreplaced > 0);
      return {
        kind: 'stop',
        title: `Stop: ${faults.filter(Boolean).join(', and ') || 'do not pack this vial'}`,
        reasons: [...outcome.reasons, ...(mayBeBack ? [AFTER_SALE_HINT] : [])],
        choices: [{ label: 'Record anyway', run: () => pack(entry, { force: true }) }],
      };
    }
    const countable = outcome.lines.filter(({ isUncounted }) => !isUncounted);
    if (countable.length === 0) {
      const kits = outcome.lines.map(({ line }) => `“${titleOf(line)}”`).join(' or ');
      const reasons = [
        `The store does not say how many are in ${kits}. Tap “Choose product” on its line, then scan again.`,
      ];
      return { kind: 'block', title: 'How many vials are in the kit?', reasons };
    }
    return {
      kind: 'question',
      title: `Is ${entry.product} what was ordered?`,
      reasons: ['The store’s name does not say for certain. A yes is remembered for later orders.'],
      choices: countable.map(({ line }) => ({
        label: `Yes, it is “${titleOf(line)}”`,
        run: () => packer.link(orderId, line, contentsOfOne(entry.peptide.id)).then(() => pack(entry)),
      })),
    };
  }

  /** Scanning another order's number opens that order at once, unless this one is unfinished. */
  async function moveOnTo(next: StoreOrder): Promise<void> {
    const { missing } = await packer.progress(orderId);
    if (missing === 0 && !scans.hasUnansweredStop()) return openBench(next.id);
    scans.stop({
      kind: 'question',
      title: `Go to order #${next.orderNumber}?`,
      reasons: [
        missing > 0
          ? `This order still needs ${counted(missing, 'vial')}.`
          : 'A scan for this order was stopped.',
      ],
      choices: [{ label: 'Yes, open it', run: () => openBench(next.id) }],
      dismissal: 'No, stay here',
    });
  }

  async function onScan(scan: ReadScan): Promise<void> {
    if (scan.entries.length > 0) return withOneBatch(scan.entries, start);
    const orders = scan.orders.filter(isStoreOrder);
    const [order, namesake] = orders;
    if (orders.some(({ id }) => id === orderId)) return scans.acknowledge();
    if (order && !namesake) return moveOnTo(order);
    if (!looksLikeAnOrder(scan)) return scans.stop(unknownCode(scan));
    // The vials that follow it are that order's, and not this one's.
    const reason = namesake
      ? 'Two store orders have this number. Open the right one from the list.'
      : 'No store order on this device has this number, and no batch has it as its code.';
    scans.stop({
      kind: 'block',
      title: 'Stop: unknown order',
      reasons: [reason, ...(recentOnly && !namesake ? [recentOnly] : []), `Read as: ${shownCode(scan.text)}`],
    });
  }
  useScans({ catalogue, onScan });

  return {
    packed,
    undo(vial) {
      const { batchId, lineId } = vial.addition;
      setPacked((current) => current.filter((each) => each !== vial));
      scans.inTurn(() =>
        packer.change(orderId, (progress) =>
          isStillPacked(vial, progress) ? totalsAfter(progress, [{ batchId, lineId, vials: -1 }]) : [],
        ),
      );
    },
  };
}

function looksLikeAnOrder({ text, orders }: ReadScan): boolean {
  return orders.length > 0 || slipTokenIn(text) !== undefined || /^#?\d{1,7}$/.test(text);
}
