import { useRef, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { BATCH_CODE_NOT_FOUND } from '#shared-types/batches/batch-code.ts';
import { ordersWithNumber } from '#shared-types/orders/find-order.ts';
import { titleOf } from '#shared-types/orders/line-text.ts';
import type { OrderProgress } from '#shared-types/orders/order-progress.ts';
import { totalsAfter, type Addition } from '#shared-types/orders/packing-totals.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { messageOf } from '../../ui/use-submit.ts';
import { benchPath } from './addresses.ts';
import type { ScanOptions, ScanOutcome } from './packer.ts';
import { isStoreOrder, useShelf, type StoreOrder } from './shelf.ts';
import { play } from './sounds.ts';

export interface PackedVial {
  key: number;
  entry: BatchEntry;
  addition: Addition;
  /** "2 of 3" */
  tally: string;
}

/** A scan that recorded nothing. It stays until the packer answers it, whatever is scanned next. */
export interface Stop {
  key: number;
  isQuestion?: boolean;
  title: string;
  reasons: string[];
  choices: { label: string; run(): Promise<void> }[];
  /** The answer that does nothing, when there is no vial to set aside. */
  dismissal?: string;
}

export interface Scanning {
  /** Both oldest first. */
  packed: PackedVial[];
  stops: Stop[];
  scan(text: string): void;
  answer(stop: Stop, choice?: Stop['choices'][number]): void;
  undo(vial: PackedVial): void;
}

const MAX_SHOWN_CODE = 80;
const STOP_TITLES: Record<string, string> = { full: 'Stop: one too many', wrong: 'Stop: wrong product' };

export function useScanning(orderId: string): Scanning {
  const { catalogue, packer } = useShelf();
  const { view } = useTablet();
  const navigate = useNavigate();
  const [packed, setPacked] = useState<PackedVial[]>([]);
  const [stops, setStops] = useState<Stop[]>([]);
  const lastKey = useRef(0);
  // A scan in progress must know of the stops made since it began, which `stops` does not tell it.
  const unansweredKeys = useRef(new Set<number>());

  function halt(stop: Omit<Stop, 'key'>): void {
    const key = ++lastKey.current;
    unansweredKeys.current.add(key);
    play(stop.isQuestion ? 'question' : 'stop');
    setStops((current) => [...current, { ...stop, key }]);
  }

  function attempt(work: Promise<void>): void {
    work.catch((error: unknown) =>
      halt({ title: 'Not saved', reasons: [messageOf(error, 'Failed to assign batch')], choices: [] }),
    );
  }

  async function pack(entry: BatchEntry, options: ScanOptions = {}): Promise<void> {
    const outcome = await packer.scan(orderId, entry, options);
    if (outcome.kind !== 'packed') return halt(stopFor(outcome, entry));
    const { addition, progress } = outcome;
    const vial = { key: ++lastKey.current, entry, addition, tally: tallyOf(progress, addition) };
    play(progress.missing === 0 ? 'complete' : 'packed');
    setPacked((current) => [...current, vial]);
  }

  function stopFor(outcome: Exclude<ScanOutcome, { kind: 'packed' }>, entry: BatchEntry): Omit<Stop, 'key'> {
    if (outcome.kind === 'warned') {
      return {
        title: STOP_TITLES[outcome.landing] ?? 'Stop: do not pack this vial',
        reasons: outcome.reasons,
        choices: [{ label: 'Record anyway', run: () => pack(entry, { force: true }) }],
      };
    }
    return {
      isQuestion: true,
      title: `Is ${entry.product} what was ordered?`,
      reasons: ['The store’s name does not say for certain. A yes is remembered for later orders.'],
      choices: outcome.lines.map((line) => ({
        label: `Yes, it is “${titleOf(line)}”`,
        run: () => packer.link(orderId, line, entry.peptide.id).then(() => pack(entry)),
      })),
    };
  }

  /** The next parcel's number moves on with no tap, unless that would leave something undone here. */
  async function moveOnTo(next: StoreOrder): Promise<void> {
    if (next.id === orderId) return;
    const open = async (): Promise<void> => navigate(benchPath(next.id));
    const { missing } = await packer.progress(orderId);
    if (missing === 0 && unansweredKeys.current.size === 0) return open();
    halt({
      isQuestion: true,
      title: `Go to order #${next.orderNumber}?`,
      reasons: [
        missing > 0
          ? `This order still needs ${counted(missing, 'vial')}.`
          : 'A scan for this order was stopped.',
      ],
      choices: [{ label: 'Yes, open it', run: open }],
      dismissal: 'No, stay here',
    });
  }

  async function scan(text: string): Promise<void> {
    const entries = await catalogue.resolve(text);
    const [entry, another] = entries;
    if (entry && !another) return pack(entry);
    if (!entry) {
      const [order, namesake] = (await view.read((rows) => ordersWithNumber(rows, text))).filter(
        isStoreOrder,
      );
      if (order && !namesake) return moveOnTo(order);
      const reasons = [BATCH_CODE_NOT_FOUND, `Read as: ${text.slice(0, MAX_SHOWN_CODE)}`];
      return halt({ title: 'Stop: unknown code', reasons, choices: [] });
    }
    halt({
      isQuestion: true,
      title: 'Which batch is this vial from?',
      reasons: [`Two batches share the code ${entry.batch.batchCode}.`],
      choices: entries.map((each) => ({
        label: `${each.product}, ${each.batch.sellerName}, expires ${formatDate(each.batch.expiryDate)}`,
        run: () => pack(each),
      })),
    });
  }

  return {
    packed,
    stops,
    scan: (text) => attempt(scan(text)),
    answer(stop, choice) {
      unansweredKeys.current.delete(stop.key);
      setStops((current) => current.filter((each) => each !== stop));
      if (choice) attempt(choice.run());
    },
    undo(vial) {
      const { batchId, lineId } = vial.addition;
      setPacked((current) => current.filter((each) => each !== vial));
      attempt(packer.change(orderId, (progress) => totalsAfter(progress, [{ batchId, lineId, vials: -1 }])));
    },
  };
}

function tallyOf({ lines }: OrderProgress, { lineId }: Addition): string {
  const found = lines.find(({ line }) => line.id === lineId);
  if (found) return `${found.packed} of ${found.needed}`;
  return lineId === null ? 'extra' : 'free extra';
}
