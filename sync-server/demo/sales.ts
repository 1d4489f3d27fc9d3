import { PACKS, PRODUCTS, type BatchPlan, type Pack, type Product } from './catalogue.ts';
import type { SeededRandom } from './seeded-random.ts';

export interface Sale {
  orderNumber: number;
  daysAgo: number;
  customer: { firstName: string; lastName: string; email: string };
  note: string;
  lines: { product: Product; batch: BatchPlan; quantity: number }[];
  /** Store products of several vials. Only orders that are still to pack have them. */
  packs: Pack[];
  /** Its status in the store. An order that was entered by hand has none. */
  storeStatus?: string;
  isPacked: boolean;
}

const DAYS_OF_TRADE = 105;
const FIRST_ORDER_NUMBER = 1001;
const FIRST_NAMES = [
  'Alex',
  'Blake',
  'Casey',
  'Dana',
  'Eli',
  'Frankie',
  'Gray',
  'Harper',
  'Jordan',
  'Kai',
  'Morgan',
  'Riley',
];
const LAST_NAMES = ['Sample', 'Example', 'Demo', 'Specimen', 'Placeholder'];
const NOTES = ['Please include printed COAs.', 'Deliver to the loading dock.', 'Ship with a cold pack.'];

/** The latest orders came through the store, oldest first. */
const STORE_STATUSES = Object.entries({
  completed: 23,
  refunded: 1,
  cancelled: 1,
  failed: 1,
  'on-hold': 1,
  pending: 1,
  processing: 12,
}).flatMap(([status, count]) => Array.from({ length: count }, () => status));

/** A trade that grows from about two orders a day to about five, oldest first. */
export function inventSales(random: SeededRandom): Sale[] {
  const days: number[] = [];
  for (let daysAgo = DAYS_OF_TRADE; daysAgo >= 0; daysAgo--) {
    const growth = Math.round(3 * (1 - daysAgo / DAYS_OF_TRADE));
    const count = daysAgo <= 1 ? 9 : random.between(0, 3) + growth;
    days.push(...Array.from({ length: count }, () => daysAgo));
  }
  return days.map((daysAgo, index) => {
    const storeStatus = STORE_STATUSES[index - (days.length - STORE_STATUSES.length)];
    const [firstName, lastName] = [random.pick(FIRST_NAMES), random.pick(LAST_NAMES)];
    const products = new Set(
      Array.from({ length: random.pick([1, 1, 2, 2, 3]) }, () => random.pick(PRODUCTS, 1.6)),
    );
    return {
      orderNumber: FIRST_ORDER_NUMBER + index,
      daysAgo,
      customer: { firstName, lastName, email: `${firstName}.${lastName}@example.com`.toLowerCase() },
      note: random.fraction() < 0.1 ? random.pick(NOTES) : '',
      lines: [...products].map((product) => ({
        product,
        batch: batchOnSale(product, daysAgo),
        quantity: random.pick([1, 1, 1, 2, 2, 3, 5]),
      })),
      packs: PACKS.filter((_, place) => index === days.length - 11 + 2 * place),
      storeStatus,
      isPacked: storeStatus === undefined || storeStatus === 'completed',
    };
  });
}

/** The lab has a batch for this long before it is sold. */
export const LAB_DAYS = 10;

function batchOnSale({ name, batches }: Product, daysAgo: number): BatchPlan {
  const batch = batches.findLast(
    ({ status, arrivedDaysAgo }) => !status && arrivedDaysAgo - LAB_DAYS > daysAgo,
  );
  if (!batch) throw new RangeError(`The demo has no ${name} to sell ${daysAgo} days ago`);
  return batch;
}
