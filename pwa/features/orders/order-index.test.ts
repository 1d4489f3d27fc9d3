import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numberKeyOf, type Order } from '#shared-types/orders/order.ts';
import { searchTextOf } from '#shared-types/search/matcher.ts';
import { searchOf } from '../../data/use-search.ts';
import { countNumbers, OrderIndex, searchOrders, type OrderRows } from './order-index.ts';

function anOrder(orderNumber: string, fields = {}) {
  const blank = { customerName: '', customerEmail: '', notes: '', orderDate: '2026-06-15', createdAt: '' };
  const numberKey = numberKeyOf(orderNumber);
  return {
    id: orderNumber,
    orderNumber,
    numberKey,
    listing: 'listed',
    deletedAt: null,
    ...blank,
    ...fields,
  } as Order;
}

const earlierRows: { id: string }[][] = [];

/** It finds what has changed by comparing rows. */
function viewOf(rows: { id: string }[]) {
  return {
    rows,
    get: (id: string) => rows.find((row) => row.id === id),
    mark: earlierRows.push(rows) - 1,
    changedSince(mark = -1) {
      const before = earlierRows[mark];
      const differing = before?.concat(rows).filter((row) => before.includes(row) !== rows.includes(row));
      return differing && new Set(differing.map(({ id }) => id));
    },
  };
}

function rowsOf(
  orders: Order[],
  allocations: { id: string; orderId: string; batchId: string }[] = [],
  batchTexts = {},
) {
  return {
    orders: viewOf(orders),
    allocations: viewOf(allocations),
    batchTexts: new Map(Object.entries(batchTexts)),
  } as unknown as OrderRows;
}

const numbersOf = (entries: readonly { order: Order }[]) => entries.map(({ order }) => order.orderNumber);

test('numbers sort by value, and all else as text', () => {
  const sorted = [
    '0',
    '2',
    '007',
    '#9',
    '10',
    '1001',
    '1001-A',
    '1002',
    '90071992547409930',
    'a-10',
    'A-9',
    'b',
  ];
  const rows = rowsOf(sorted.toReversed().map((number) => anOrder(number)));
  expect(numbersOf(new OrderIndex().list(rows, 'orderNumber').ascending)).toEqual(sorted);
});

test.each([
  ['#10', ['1001', '1002']],
  [' SAMPLE cust ', ['1001']],
  ['buyer@', ['1002']],
  ['(fragile', ['1002']],
  ['bpc-157', ['1001']],
  ['s-77', ['1001']],
  ['bpc157 sample', ['1001']],
  ['Order #1002', ['1002']],
  ['5710', []],
  ['customer buyer', []],
  ['1003', []],
])('a search for “%s” finds the listed orders %j', (search, found) => {
  const rows = rowsOf(
    [
      anOrder('1001', { customerName: 'Sample Customer' }),
      anOrder('1002', { customerEmail: 'Buyer@example.com', notes: 'Box (fragile)' }),
      anOrder('1003', { listing: 'waiting' }),
    ],
    [{ id: 'a', orderId: '1001', batchId: 'x' }],
    { x: searchTextOf('BPC010K7M2', 'BPC-157 10mg', 'S-77') },
  );
  expect(
    numbersOf(searchOrders(new OrderIndex().list(rows, 'orderNumber').ascending, searchOf(search))),
  ).toEqual(found);
});

test('whatever was searched for before, a search finds what it would as the first', () => {
  const notes = [
    '5mg',
    '15mg',
    '5mgx',
    '15mgx',
    '1 5mg',
    '1.5 mg',
    '1-5',
    'order 5',
    'x',
    '5,1',
    '5,111',
    '-',
  ];
  const rows = rowsOf(notes.map((each, index) => anOrder(`N${index}`, { notes: each })));
  const { ascending } = new OrderIndex().list(rows, 'orderNumber');
  const keys = fc.constantFrom('1', '5', 'm', 'g', 'mg', 'x', ' ', '.', ',', '-', '#', 'order', 'Backspace');
  fc.assert(
    fc.property(fc.array(keys), (pressed) => {
      let typed = '';
      for (const key of pressed) {
        typed = key === 'Backspace' ? typed.slice(0, -1) : typed + key;
        expect(searchOrders(ascending, searchOf(typed))).toEqual(
          searchOrders([...ascending], searchOf(typed)),
        );
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('two orders with one number count once', () => {
  const rows = rowsOf([anOrder('1'), anOrder('#1'), anOrder('2')]);
  const { ascending, sharedNumbers } = new OrderIndex().list(rows, 'orderNumber');
  expect(countNumbers(ascending, sharedNumbers)).toBe(2);
});

test('a change to one order leaves the entries of the others as they are', () => {
  const index = new OrderIndex();
  const orders = ['1', '2', '3'].map((number) => anOrder(number));
  const before = index.list(rowsOf(orders), 'orderNumber').ascending;
  const after = index.list(rowsOf(orders.with(1, anOrder('2', { notes: 'New' }))), 'orderNumber').ascending;
  expect(after.map((entry, position) => entry === before[position])).toEqual([true, false, true]);
});

test('after any run of changes, the list is what a fresh index would give', () => {
  const ids = ['a', 'b', 'c', 'd'];
  const orders = ids.flatMap((id) => [
    anOrder('1', { id }),
    anOrder(id, { orderDate: '2026-01-01' }),
    anOrder('3', { id, listing: 'removed' }),
  ]);
  const allocations = ids.flatMap((orderId) =>
    ['x', 'y'].map((batchId) => ({
      id: orderId + batchId,
      createdAt: '',
      deletedAt: null,
      orderId,
      batchId,
    })),
  );
  const state = fc.tuple(
    fc.uniqueArray(fc.constantFrom(...orders), { selector: ({ id }) => id }),
    fc.shuffledSubarray(allocations),
    fc.record({ x: fc.constantFrom('old', 'new'), y: fc.constant('same') }),
    fc.constantFrom('orderNumber' as const, 'orderDate' as const),
  );
  fc.assert(
    fc.property(fc.array(state, { minLength: 2 }), (states) => {
      const index = new OrderIndex();
      for (const [someOrders, someAllocations, texts, column] of states) {
        const rows = rowsOf(someOrders, someAllocations, texts);
        const [kept, fresh] = [index.list(rows, column), new OrderIndex().list(rows, column)];
        expect(kept).toEqual(fresh);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
