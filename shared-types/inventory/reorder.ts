import type { Allocation } from '../packing/allocation.ts';
import { byNameAndDose, type Peptide } from '../peptides/peptide.ts';
import { addDays, daysBetween, type CalendarDate } from '../values/calendar-date.ts';
import { groupBy } from '../values/group-by.ts';
import { stockedBatches, type ProductStock } from './product-stock.ts';

/** The packing of this many days sets a product's pace, and stock that lasts fewer at that pace calls for a reorder. */
const REORDER_DAYS = 30;

/** A new product's pace is taken over its own days, but one good day is not a pace. */
const FEWEST_DAYS = 7;

export type Packed = Pick<Allocation, 'batchId' | 'packedOn' | 'quantity' | 'restocked' | 'isHistoric'>;

export interface Reorder {
  peptide: Peptide;
  stock: ProductStock;
  /** The vials that were packed in the last `inDays`, less those that came back to the shelf. */
  packed: number;
  inDays: number;
  /** Whole days until its stock, with what is at the lab, has been packed or has expired. */
  daysLeft: number;
}

/** The days whose packing counts. */
export function paceDays(today: CalendarDate): CalendarDate[] {
  return Array.from({ length: REORDER_DAYS }, (_, daysAgo) => addDays(today, -daysAgo));
}

/** The products to reorder, the first to run out first. One that nobody has packed lately has no pace, and is not listed. */
export function toReorder(
  peptides: readonly Peptide[],
  stockOf: (peptideId: string) => ProductStock,
  allocations: readonly Packed[],
  today: CalendarDate,
): Reorder[] {
  const days = new Set(paceDays(today));
  // Past orders from a file took no stock, and may all bear the day of their import.
  const recent = allocations.filter(({ packedOn, isHistoric }) => days.has(packedOn) && !isHistoric);
  const byBatch = groupBy(recent, ({ batchId }) => batchId);
  return peptides
    .flatMap((peptide) => {
      const stock = stockOf(peptide.id);
      const own = stock.batches.flatMap(({ batch }) => byBatch.get(batch.id) ?? []);
      const packed = own.reduce((sum, { quantity, restocked }) => sum + quantity - restocked, 0);
      if (packed <= 0) return [];
      const inDays = daysOnSale(stock, own, today);
      const daysLeft = daysCovered(stock, inDays / packed, today);
      return daysLeft < REORDER_DAYS ? { peptide, stock, packed, inDays, daysLeft } : [];
    })
    .sort((a, b) => a.daysLeft - b.daysLeft || b.packed - a.packed || byNameAndDose(a.peptide, b.peptide));
}

function daysOnSale({ batches }: ProductStock, packed: readonly Packed[], today: CalendarDate): number {
  const days = [
    ...batches.map(({ batch }) => batch.createdAt.slice(0, 10)),
    ...packed.map((each) => each.packedOn),
  ];
  const first = days.reduce((earliest, day) => (day < earliest ? day : earliest), today);
  return Math.min(REORDER_DAYS, Math.max(FEWEST_DAYS, daysBetween(first, today) + 1));
}

function daysCovered(stock: ProductStock, daysPerVial: number, today: CalendarDate): number {
  let days = 0;
  for (const { batch, available } of stockedBatches(stock))
    days = Math.min(days + available * daysPerVial, daysBetween(today, batch.expiryDate) + 1);
  // Fractions that add up to a whole day can fall just short of it.
  return Math.floor(days + stock.unbatched * daysPerVial + 1e-9);
}
