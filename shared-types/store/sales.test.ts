import { expect, test } from 'vitest';
import { salesOf } from './sales.ts';
import type { StoreDetails } from './store-order.ts';

function sold(status: string, currency: string, totalCents: number, quantity: number) {
  return { store: { status, currency, totalCents, lines: [{ quantity }] } as StoreDetails };
}

test('sales cover completed orders in the main currency, and count those left out', () => {
  const orders = [
    sold('completed', 'EUR', 99_999, 4.5),
    sold('completed', 'USD', 1000, 1),
    sold('shipped', 'USD', 2001, 2),
    sold('processing', 'USD', 5000, 9),
    { store: null },
  ];
  expect(salesOf(orders, ['completed', 'shipped'])).toEqual({
    currency: 'USD',
    count: 2,
    totalCents: 3001,
    averageCents: 1501,
    averageItems: 2.5,
    leftOut: 1,
  });
});

test('no sales are zeros', () => {
  expect(salesOf([], ['completed'])).toMatchObject({ currency: 'USD', averageCents: 0, averageItems: 0 });
});
