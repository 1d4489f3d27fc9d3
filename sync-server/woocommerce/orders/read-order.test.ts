import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { storeCopy } from '#shared-types/store/receive-store-order.ts';
import { recordedReply } from '#tests/support/store-shop.ts';
import { aRawOrder } from '../stand-in/raw-order.ts';
import { readOrder } from './read-order.ts';

const ORDER = aRawOrder({ id: 7 });

test("a whole order from a real checkout is read, without its key or the shopper's IP address", () => {
  const raw = JSON.parse(recordedReply('real_checkout').body);
  const copy = readOrder(raw);
  expect(copy).toMatchObject({
    orderNumber: '271',
    details: { id: 271, placedAt: `${raw.date_created_gmt}.000Z` },
  });
  expect(JSON.stringify(copy)).not.toMatch(/wc_order_|127\.0\.0\.1/);
});

test('odd types are read for what they mean', () => {
  const meta_data = [
    { key: '_reduced_stock', value: '2' },
    { key: 'size', value: '5mg' },
    { key: 'plugin', value: { a: 1 } },
  ];
  const line_items = { 2: { id: '31', name: 'A & B <5mg', sku: null, quantity: '1.5', meta_data } };
  expect(
    readOrder({
      ...ORDER,
      id: '7',
      number: 12,
      total: '10.499',
      date_modified_gmt: null,
      shipping: [],
      refunds: null,
      line_items,
    }),
  ).toMatchObject({
    orderNumber: '12',
    details: {
      id: 7,
      totalCents: 1050,
      modifiedAt: '2026-06-14T15:00:00.000Z',
      shipping: null,
      lines: [{ id: 31, name: 'A & B <5mg', sku: '', quantity: 1.5, attributes: ['5mg'] }],
    },
  });
});

test('whatever a field holds, the order is either refused with a reason or fit to store', () => {
  const anything = fc.oneof(
    fc.jsonValue(),
    fc.string({
      unit: fc.constantFrom('\0', '\uD800', '&#0;', '&#xD800;', '#', ' ', '<a', '>', '😀'),
      maxLength: 300,
      size: 'max',
    }),
  );
  const line = ORDER.line_items[0]!;
  const placings = [
    ...Object.keys(ORDER).map((field) => (value: unknown) => ({ [field]: value })),
    ...Object.keys(line).map((field) => (value: unknown) => ({ line_items: [{ ...line, [field]: value }] })),
    (value: unknown) => ({ billing: { first_name: value, email: value } }),
  ];
  let readCount = 0;
  fc.assert(
    fc.property(fc.constantFrom(...placings), anything, (place, value) => {
      try {
        const copy = readOrder({ ...ORDER, ...place(value) });
        expect(storeCopy.parse(copy)).toEqual(copy);
        expect(JSON.stringify(copy)).not.toMatch(/\\u(0000|d[89a-f])/);
        readCount++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    { seed: 4, numRuns: 1000 },
  );
  expect(readCount).toBeGreaterThan(500);
});

test.each([
  ['MG', '30', '30mg'],
  ['Strength (mcg per vial)', '500', '500mcg'],
  ['Vials', '10', '10 vials'],
  ['Pack size', '1', '1 vial'],
  ['Quantity', '2', 'x2'],
  ['Kits', '2', '2 kits'],
  ['Size', '10', undefined],
  ['Total mg', '100', undefined],
  ['Capsule count', '60', undefined],
  ['MG', '30mg', undefined],
])('an attribute %s of %s keeps its value, and with its unit reads %s', (name, value, read) => {
  const meta_data = [{ key: 'pa_option', value: 'slug', display_key: name, display_value: value }];
  const [line] = readOrder(aRawOrder({ id: 7, line_items: [{ meta_data }] })).details.lines;
  expect([line?.attributes, line?.withUnits?.[0]]).toEqual([[value], read]);
});
