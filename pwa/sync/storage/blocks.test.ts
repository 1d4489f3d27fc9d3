import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ADMIN_USER } from '#shared-types/access/person.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import type { Page } from '#shared-types/sync/protocol.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { applyPages } from '../apply-pages.ts';
import { LocalView } from '../local-view.ts';
import { BLOCK_ROWS, keyHashOf } from './block.ts';
import { TabletDb } from './tablet-db.ts';

const TWINS = ['row-74069', 'row-189489'] as const;

function twoTabs() {
  const options = { indexedDB: new IDBFactory(), IDBKeyRange };
  return [new TabletDb('tablet', options), new TabletDb('tablet', options)] as const;
}

const anOrder = (id: string, numberKey: string) =>
  ({ id, numberKey, deletedAt: null, writeBack: null }) as Row<'orders'>;
const byId = (rows: readonly { id: string }[]) => rows.toSorted((a, b) => (a.id < b.id ? -1 : 1));

function pull(db: TabletDb, ...pages: Row<'orders'>[][]) {
  return pullTable(db, 'orders', pages);
}

async function pullTable(
  db: TabletDb,
  table: TableName,
  pages: Row[][],
  { isFirst = false, droppedIds = [] as string[] } = {},
) {
  const cursor = { version: 1, token: '', position: 1 };
  const pageOf = (rows: Row[]): Page => ({
    type: 'page',
    cursor,
    person: { ...ADMIN_USER, signingKey: '' },
    isFirst,
    rebuiltFrom: 0,
    dropped: { [table]: droppedIds },
    rows: { [table]: rows },
    receipts: [],
    shopId: 'shop',
    log: { entries: [], position: 1 },
    checkpoint: '',
    recovery: null,
    at: '2026-06-15T12:00:00.000Z',
  });
  await applyPages(db, (await db.readMeta()).revision, pages.map(pageOf));
}

test('keys that share a hash stay apart', async () => {
  expect(TWINS.map(keyHashOf)).toEqual([854642760, 854642760]);
  const [db] = twoTabs();
  const [first, second] = [anOrder(TWINS[0], TWINS[0]), anOrder(TWINS[1], TWINS[1])];
  await pull(db, [first]);
  expect(await db.confirmed.find('orders', 'id', [second.id])).toEqual([]);
  await pull(db, [second]);
  expect(await db.confirmed.find('orders', 'id', [first.id])).toEqual([first]);
  expect(await db.confirmed.find('orders', 'numberKey', [second.numberKey])).toEqual([second]);
});

test('a pull that fails at its last write leaves no trace, on disk or in memory', async () => {
  const [db] = twoTabs();
  await pull(db, [anOrder('a', '1')]);
  const failure = () => {
    throw new Error('The disk failed');
  };
  db.meta.hook('updating', failure);
  await expect(pull(db, [anOrder('a', '2'), anOrder('b', '2')])).rejects.toThrow('The disk failed');
  db.meta.hook('updating').unsubscribe(failure);

  await pull(db, [anOrder('c', '3')]);
  expect(await db.confirmed.find('orders', 'numberKey', ['1', '2', '3'])).toEqual([
    anOrder('a', '1'),
    anOrder('c', '3'),
  ]);
});

test('a batch that was pulled before it had some fields reads with their defaults', async () => {
  const [db] = twoTabs();
  const old = { id: 'a', peptideId: 'p', deletedAt: null, status: 'approved' } as Row<'batches'>;
  await pullTable(db, 'batches', [[old]]);
  expect(await db.confirmed.rows('batches')).toMatchObject([{ ...old, labName: '', labResultsDate: null }]);
});

test('a long pull that brings a row twice keeps the later one', async () => {
  const [db] = twoTabs();
  const many = Array.from({ length: 2500 }, (_, index) => anOrder(String(index), 'old'));
  await pull(db, many, [anOrder('7', 'new')]);
  expect(await db.confirmed.rows('orders')).toEqual(many.with(7, anOrder('7', 'new')));
});

test('a tab that is open when the browser clears its storage starts afresh', async () => {
  const [db] = twoTabs();
  for (const id of ['a', 'b', 'c', 'd']) await pull(db, [anOrder(id, 'old')]);
  await db.delete({ disableAutoOpen: false });
  for (const id of ['x', 'y']) await pull(db, [anOrder(id, 'new')]);
  expect(await db.confirmed.find('orders', 'id', ['a', 'x', 'y'], await db.readMeta())).toEqual([
    anOrder('x', 'new'),
    anOrder('y', 'new'),
  ]);
});

test('after any run of pulls in either tab, both find and list what a plain map holds', async () => {
  const id = fc.oneof(fc.nat(BLOCK_ROWS * 3).map(String), fc.constantFrom(...TWINS));
  const numberKeys = [...TWINS, '1', 'é'];
  const step = fc.record({
    tab: fc.constantFrom(0 as const, 1 as const),
    isFromZero: fc.nat(5).map((roll) => roll === 0),
    isWatched: fc.boolean(),
    droppedIds: fc.array(id, { maxLength: 2 }),
    rows: fc.array(fc.tuple(id, fc.constantFrom(...numberKeys)), { maxLength: 250, size: 'max' }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 8 }), async (steps) => {
      const tabs = twoTabs();
      const view = new LocalView(tabs[1]);
      await view.load('orders');
      const model = new Map<string, Row<'orders'>>();
      for (const { tab, isFromZero, isWatched, droppedIds, rows } of steps) {
        if (isFromZero) model.clear();
        for (const dropped of droppedIds) model.delete(dropped);
        const orders = rows.map((fields) => anOrder(...fields));
        await pullTable(tabs[tab], 'orders', [orders], { isFirst: isFromZero, droppedIds });
        for (const order of orders) model.set(order.id, order);
        if (!isWatched) continue;

        for (const key of numberKeys) {
          expect(await view.read((source) => source.findBy('orders', 'numberKey', key))).toEqual(
            byId([...model.values()].filter(({ numberKey }) => numberKey === key)),
          );
        }
        expect(byId(view.table('orders')!.rows)).toEqual(byId([...model.values()]));
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('after any run of pulls and requests, a part has every row that was asked for, and counts the whole table', async () => {
  const status = fc.constantFrom('processing', 'completed', 'on-hold', '');
  const id = fc.nat(BLOCK_ROWS * 2).map(String);
  const step = fc.record({
    isFromZero: fc.nat(5).map((roll) => roll === 0),
    droppedIds: fc.array(id, { maxLength: 1 }),
    rows: fc.array(fc.tuple(id, status, fc.nat(9)), { maxLength: 150, size: 'max' }),
    wanted: fc.record({
      storeStatus: fc.array(status, { maxLength: 1 }),
      id: fc.array(id, { maxLength: 3 }),
    }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 8 }), async (steps) => {
      const [writer, reader] = twoTabs();
      const view = new LocalView(reader);
      const model = new Map<string, Row<'orders'>>();
      const [statuses, ids] = [new Set<string>(), new Set<string>()];
      const statusOf = ({ store, deletedAt }: Row<'orders'>) => (deletedAt ? '' : (store?.status ?? ''));
      const isAsked = (order: Row<'orders'>) => ids.has(order.id) || statuses.has(statusOf(order));
      for (const { isFromZero, droppedIds, rows, wanted } of steps) {
        if (isFromZero) model.clear();
        for (const dropped of droppedIds) model.delete(dropped);
        const orders = rows.map(([id, status, roll]) => ({
          ...anOrder(id, '1'),
          store: status ? { status } : null,
          deletedAt: roll === 0 ? 'today' : null,
        })) as Row<'orders'>[];
        await pullTable(writer, 'orders', [orders], { isFirst: isFromZero, droppedIds });
        for (const order of orders) model.set(order.id, order);
        for (const each of wanted.storeStatus) statuses.add(each);
        for (const each of wanted.id) ids.add(each);
        await view.loadPart('orders', wanted);
        await view.refresh();

        const { table, counts, holds } = view.part('orders')!;
        const held = [...table.rows, ...table.tombstones];
        expect(holds(wanted)).toBe(true);
        expect(holds({ id: ['never asked for'] })).toBe(false);
        expect(byId(held.filter(isAsked))).toEqual(byId([...model.values()].filter(isAsked)));
        for (const order of held) expect(order).toEqual(model.get(order.id));
        const groups = groupBy([...model.values()], statusOf);
        expect(counts).toEqual(new Map([...groups].map(([key, group]) => [key, group.length])));
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a part reads only the blocks that hold what was asked for', async () => {
  const [db] = twoTabs();
  await pull(
    db,
    Array.from({ length: BLOCK_ROWS * 10 }, (_, index) => anOrder(String(index), String(index))),
  );
  const read = new Set<number>();
  db.blocks.hook('reading', (block) => (read.add(block.number), block));
  const { table } = await new LocalView(db).loadPart('orders', { numberKey: [String(BLOCK_ROWS * 7)] });
  expect(table.rows).toHaveLength(1);
  // The first is read for the count.
  expect([...read]).toEqual([0, 7]);
});
