import { expect, test } from 'vitest';
import type { InventoryItem } from './inventory-item.ts';
import { runningLow } from './stock-figures.ts';

const LEVELS = { older: 0, latest: 0, low: 4, full: 50 };
const items = Object.entries(LEVELS).map(
  ([id, stockLevel], index) =>
    ({
      id,
      peptideId: 'bpc',
      stockLevel,
      minStockLevel: 10,
      maxStockLevel: 100,
      updatedAt: `2026-06-0${index + 1}`,
    }) as InventoryItem,
);

test.each([
  { peptideId: 'bpc', verdict: 'verified', available: 50, ids: ['low'] },
  { peptideId: 'bpc', verdict: 'verified', available: 0, ids: ['low', 'latest'] },
  { peptideId: 'bpc', verdict: 'unreleased', available: 50, ids: ['low', 'latest'] },
  { peptideId: 'bpc', verdict: 'recalled', available: 50, ids: ['low', 'latest'] },
  { peptideId: 'semax', verdict: 'verified', available: 50, ids: ['low', 'latest'] },
] as const)(
  'beside $available $verdict vials of $peptideId, $ids run low',
  ({ peptideId, ids, ...entry }) => {
    expect(runningLow(items, [{ ...entry, batch: { peptideId } }]).map(({ id }) => id)).toEqual(ids);
  },
);
