import { naturalOrder } from '../search/natural-order.ts';
import { nameOf, type OrderProgress } from './order-progress.ts';
import { suggestBatches, type Stock } from './suggest-batches.ts';

export interface ShelvedStock extends Stock {
  /** Empty if nobody has said where it is. */
  shelf: string;
  product: string;
}

export interface PickList<Entry> {
  /** One for each batch, in the order of the shelves. Those with no shelf come last. */
  picks: { entry: Entry; vials: number }[];
  /** Vials that no pick covers: stock is short, or a person must first say which product the line is. */
  gaps: { name: string; vials: number; orderNumber: string; cause: 'short' | 'unconfirmed' }[];
}

/** What to fetch for several orders at once. The first orders choose first, and no vial is promised twice. */
export function pickListOf<Entry extends ShelvedStock>(
  orders: readonly { orderNumber: string; progress: OrderProgress }[],
  stockOf: (peptideId: string) => readonly Entry[],
): PickList<Entry> {
  const promised = new Map<Entry, number>();
  const gaps: PickList<Entry>['gaps'] = [];
  for (const { orderNumber, progress } of orders) {
    const open = progress.lines.filter(({ missing }) => missing > 0);
    const certain = open.filter(({ match }) => match.certainty === 'certain');
    const suggestions = suggestBatches({ lines: certain }, stockOf, promised);
    for (const line of open) {
      const suggestion = suggestions.get(line.key);
      const vials = suggestion?.shortBy ?? line.missing;
      if (vials > 0)
        gaps.push({ name: nameOf(line), vials, orderNumber, cause: suggestion ? 'short' : 'unconfirmed' });
    }
  }
  const picks = [...promised].map(([entry, vials]) => ({ entry, vials }));
  return { picks: picks.sort((a, b) => byShelf(a.entry, b.entry)), gaps };
}

function byShelf(a: ShelvedStock, b: ShelvedStock): number {
  return (
    Number(a.shelf === '') - Number(b.shelf === '') ||
    naturalOrder(a.shelf, b.shelf) ||
    naturalOrder(a.product, b.product) ||
    naturalOrder(a.batch.expiryDate, b.batch.expiryDate)
  );
}
