import { expect, test } from 'vitest';
import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { SYNCED_TABLES, type Row, type TableName } from '#shared-types/commands/tables.ts';
import { startPackingShop, type LineFields } from '#tests/packing/packing-shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

export type TwoTablets = Awaited<ReturnType<typeof openShop>>;

/** Tablets A and B, ten vials each of batches X and Y of BPC-157 10mg, and store order 1001. */
async function openShop(lines: LineFields[], isAFirst: boolean) {
  const shop = await startPackingShop(lines, 2);
  const [x, y] = [await shop.stock('X', 'BPC-157', 10), await shop.stock('Y', 'BPC-157', 10)];
  await shop.syncAll();
  const { server, visitor, tablets, packers } = shop;
  const inTurn = isAFirst ? tablets : tablets.toReversed();
  return {
    ...shop,
    x,
    y,
    a: tablets[0],
    b: tablets[1],
    packerA: packers[0],
    packerB: packers[1],
    /** A and B, in this run's order. */
    inTurn: inTurn.slice(0, 2) as [TestTablet, TestTablet],
    /** Syncs them in that order, and checks that every copy then holds the same. */
    async sync() {
      for (const tablet of [...inTurn, ...tablets, ...tablets])
        expect(await tablet.syncFully()).toBe('online');
      for (const tablet of tablets) expect(await rowsOf(tablet)).toEqual(await rowsOf(server));
    },
    kinds: async () => (await server.rows('attentionItems')).map(({ kind }) => kind).sort(),
    /** What a customer is told of a code: a verdict, or the status of the reply. */
    async verdict(code: string) {
      const { status, body } = await visitor.get(`/api/batches/code/${code}`);
      return status === 200 ? body.verdict : status;
    },
  };
}

/** One test for each order in which the two tablets can sync. */
export function inEitherOrder(
  name: string,
  run: (shop: TwoTablets) => Promise<void>,
  lines: LineFields[] = [{ name: 'BPC-157 10mg', quantity: 2 }],
) {
  test.each(['A', 'B'])(`${name} (%s first)`, async (first) => run(await openShop(lines, first === 'A')));
}

export async function rowsOf(copy: { rows(table: TableName): Promise<Row[]> }) {
  const rows: Partial<Record<TableName, Row[]>> = {};
  for (const table of SYNCED_TABLES) rows[table] = await copy.rows(table);
  return rows;
}

export async function changeBatch(tablet: TestTablet, { id }: { id: string }, changes: Partial<BatchFields>) {
  await tablet.run(editBatch, editOf<BatchFields>((await tablet.get('batches', id))!, changes), {
    force: true,
  });
}
