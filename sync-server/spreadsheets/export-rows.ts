import type { Knex } from 'knex';
import { LAB_TESTS, labOutcome } from '#shared-types/batches/lab-tests.ts';
import type { Order } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { ownColumnsOf, type ColumnName, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { csvLines, toCsv } from '#shared-types/spreadsheets/csv-text.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { presentPlainFields } from '../api/presenters.ts';
import { inChunks } from '../chunks.ts';
import { selectForEach, selectLive } from '../data/rows.ts';
import { withoutNumberFormat } from './cells/formatted-number.ts';
import { saysNothing } from './cells/read-cell.ts';
import { sharedCodeIndexes } from './shared-codes.ts';

type ExportRow<Kind extends SheetKind> = Partial<Record<ColumnName<Kind>, string | number | boolean | null>>;
type Pages<Kind extends SheetKind> = AsyncGenerator<ExportRow<Kind>[]>;

const PAGE_SIZE = 1000;

const PAGES: { [Kind in SheetKind]: (db: Knex) => Pages<Kind> } = {
  peptides: peptidePages,
  batches: batchPages,
  inventory: inventoryPages,
  orders: orderPages,
};

/** The file in pieces. No query stays open between them, so a slow download holds nothing up. */
export async function* exportCsv<Kind extends SheetKind>(db: Knex, kind: Kind): AsyncGenerator<string> {
  const names = ownColumnsOf(kind).map(([name]) => name as ColumnName<Kind>);
  yield toCsv([names]);
  for await (const page of PAGES[kind](db))
    yield csvLines(page.map((row) => names.map((name) => String(row[name] ?? ''))));
}

async function* peptidePages(db: Knex): Pages<'peptides'> {
  yield* inChunks(
    await selectLive(db, 'peptides').orderBy(['name', 'dose', 'doseUnit', 'prefix']),
    PAGE_SIZE,
  );
}

function withPeptide<Table extends 'batches' | 'inventoryItems'>(
  db: Knex,
  table: Table,
): ReturnType<typeof selectLive<Table>> {
  const query = selectLive(db, table);
  void query.join('peptides', 'peptides.id', 'peptideId').select('name as peptideName', 'dose', 'doseUnit');
  return query;
}

async function* batchPages(db: Knex): Pages<'batches'> {
  const batches = await withPeptide(db, 'batches').orderBy('batchCode');
  const inForce = await selectLive(db, 'recalls').whereNull('withdrawnAt').orderBy(['createdAt', 'id']);
  const recalls = new Map(inForce.map((recall) => [recall.batchId, recall]));
  const indexes = sharedCodeIndexes(batches);
  for await (const page of inChunks(batches, PAGE_SIZE)) {
    yield page.map((batch) => {
      const recall = recalls.get(batch.id);
      const row: ExportRow<'batches'> = {
        ...batch,
        ...presentPlainFields(batch),
        recallDate: recall?.recalledOn,
        recallReason: recall?.reason,
        recallNotice: recall?.publicNotice,
        sharedCodeIndex: indexes.get(batch.id),
      };
      for (const test of LAB_TESTS) {
        row[`${test}Result`] = batch[test].result;
        row[`${test}Pass`] = labOutcome(batch[test]) === 'untested' ? null : batch[test].pass;
      }
      return row;
    });
  }
}

async function* inventoryPages(db: Knex): Pages<'inventory'> {
  const items = await withPeptide(db, 'inventoryItems').orderBy([
    'name',
    'dose',
    'batchKey',
    'location',
    'stockLevel',
  ]);
  for await (const page of inChunks(items, PAGE_SIZE))
    yield page.map((item) => ({ ...item, unitCost: centsToDecimal(item.unitCostCents) }));
}

/** The orders that the Orders screen lists: a row for each batch, or one row if there is none. */
async function* orderPages(db: Knex): Pages<'orders'> {
  const indexes = sharedCodeIndexes(
    await db('batches').whereNull('deletedAt').select('id', 'batchCode', 'createdAt'),
  );
  let after = { numberKey: '', id: '' };
  for (;;) {
    const orders: Order[] = await selectLive(db, 'orders')
      .where('numberKey', '>=', after.numberKey)
      .whereRaw('("numberKey", id) > (?, ?)', [after.numberKey, after.id])
      .orderBy(['numberKey', 'id'])
      .limit(PAGE_SIZE);
    const last = orders.at(-1);
    if (!last) return;
    after = last;
    const packed = groupBy(await packedFor(db, orders), ({ orderId }) => orderId);
    yield orders.flatMap<ExportRow<'orders'>>((order) => {
      const row = { ...order, orderNumber: writtenNumber(order) };
      return (
        packed
          .get(order.id)
          ?.map((each) => ({ ...row, ...each, sharedCodeIndex: indexes.get(each.batchId) })) ??
        (order.listing === 'listed' ? [row] : [])
      );
    });
  }
}

/** `#` does not change an order's number, and keeps one like 1.001 from being read back as 1001, or NA as none. */
function writtenNumber({ orderNumber }: Order): string {
  const readsBack = withoutNumberFormat(orderNumber) === orderNumber && !saysNothing(orderNumber);
  return readsBack ? orderNumber : `#${orderNumber}`;
}

function packedFor(
  db: Knex,
  orders: Order[],
): Promise<(Pick<Allocation, 'orderId' | 'batchId' | 'quantity'> & { batchCode: string })[]> {
  const totals = db('allocations')
    .select(
      'orderId',
      'batchId',
      db.raw('(select "batchCode" from batches where id = "batchId") as "batchCode"'),
    )
    .sum({ quantity: 'quantity' })
    .whereRaw('"orderId" = wanted.value')
    .whereNull('deletedAt')
    .groupBy('orderId', 'batchId')
    .orderBy('batchCode');
  return selectForEach(
    db,
    orders.map(({ id }) => id),
    totals,
  );
}
