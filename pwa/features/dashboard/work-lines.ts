import { daysAtLab, needsWork, type BatchWork } from '#shared-types/batches/batch-work.ts';
import type { Reorder } from '#shared-types/inventory/reorder.ts';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { isInShare, type QueueShare } from '#shared-types/packing/shares.ts';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { daysBetween, formatDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { QUEUE_PATH } from '../../domain-ui/packing/bench-navigation.ts';
import { describeDaysLeft, describePace, describeStock } from '../../domain-ui/stock-words.ts';

/* The day's work in words. Each function gives no line where there is nothing to do. */

export interface WorkLine {
  kind: 'pack' | BatchWork | 'reorder' | 'no-stock';
  title: string;
  detail: string;
  /** The list of just what the title counts. */
  to: string;
  rows?: { product: string; facts: string; left: string }[];
}

const NAMES_SHOWN = 3;
const REORDERS_SHOWN = 5;

export function packingLine(all: StoreOrder[], ownShare: QueueShare): WorkLine[] {
  const [oldest] = all.map(({ orderDate }) => orderDate).sort();
  if (!oldest) return [];
  const inShare = all.filter(({ store }) => isInShare(store, ownShare)).length;
  const share = inShare < all.length ? ` · ${formatCount(inShare)} in this tablet's share` : '';
  return [
    {
      kind: 'pack',
      title: `${counted(all.length, 'order')} to pack`,
      detail: `Waiting since ${formatDate(oldest)}${share}`,
      to: QUEUE_PATH,
    },
  ];
}

export function batchLines(
  entries: readonly BatchEntry[],
  shop: { today: CalendarDate; requireCoa: boolean },
): WorkLine[] {
  function line(
    kind: BatchWork,
    words: string,
    nameOf: (entry: BatchEntry) => string,
    urgencyOf: (entry: BatchEntry) => number = () => 0,
  ): WorkLine[] {
    const found = entries.filter((entry) => needsWork(kind, entry, shop));
    if (found.length === 0) return [];
    const title = `${counted(found.length, 'batch', 'batches')} ${words}`;
    const detail = firstOf(found.sort((a, b) => urgencyOf(b) - urgencyOf(a)).map(nameOf));
    return [{ kind, title, detail, to: `/batches?group=${kind}` }];
  }
  const waited = (entry: BatchEntry): number => daysAtLab(entry, shop.today) ?? 0;
  const daysToGo = ({ batch }: BatchEntry): number => daysBetween(shop.today, batch.expiryDate);
  const expiry = (days: number): string => (days === 0 ? 'last day' : `in ${counted(days, 'day')}`);
  return [
    ...line(
      'results-overdue',
      'with results overdue',
      (entry) => `${entry.product} (${waited(entry)} days at the lab)`,
      waited,
    ),
    ...line('ready-to-approve', 'ready to approve', ({ product }) => product),
    ...line(
      'expiring-stock',
      'with stock about to expire',
      (entry) => `${entry.product} (${counted(entry.available, 'vial')}, ${expiry(daysToGo(entry))})`,
      (entry) => -daysToGo(entry),
    ),
  ];
}

export function reorderLine(reorders: readonly Reorder[]): WorkLine[] {
  if (reorders.length === 0) return [];
  const shown = reorders.length > REORDERS_SHOWN ? `. The first ${REORDERS_SHOWN} to run out:` : '';
  return [
    {
      kind: 'reorder',
      title: `${counted(reorders.length, 'product')} to reorder`,
      detail: `At the pace of recent packing, even with what is still at the lab${shown}`,
      to: '/peptides?only=reorder',
      rows: reorders.slice(0, REORDERS_SHOWN).map((reorder) => ({
        product: productName(reorder.peptide),
        facts: `${describeStock(reorder.stock)} · ${describePace(reorder)}`,
        left: describeDaysLeft(reorder),
      })),
    },
  ];
}

/** What has no stock cannot be packed, so in time it has no pace and leaves the reorders. It must not go unsaid. */
export function noStockLine(peptides: readonly Peptide[]): WorkLine[] {
  if (peptides.length === 0) return [];
  return [
    {
      kind: 'no-stock',
      title: `${counted(peptides.length, 'product')} with no stock`,
      detail: firstOf(peptides.map(productName)),
      to: '/peptides?only=no-stock',
    },
  ];
}

function firstOf(names: string[]): string {
  const rest = names.length - NAMES_SHOWN;
  return [...names.slice(0, NAMES_SHOWN), ...(rest > 0 ? [`${formatCount(rest)} more`] : [])].join(' · ');
}
