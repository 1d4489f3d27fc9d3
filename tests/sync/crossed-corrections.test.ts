import { expect, test } from 'vitest';
import { confirmRelabelling, recodeBatch } from '#shared-types/batches/code-claims.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { createInventoryItem } from '#shared-types/inventory/commands.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';

async function shopWithBatch() {
  const shop = await startShop({ tablets: 2 });
  const peptide = aPeptide();
  const batch = aBatch(peptide);
  await shop.server.run(createPeptide, peptide);
  await shop.server.run(createBatch, batch);
  await shop.syncAll();
  return { ...shop, peptide, batch };
}

test("deleting one's own copy of an order does not delete another packer's", async () => {
  const {
    server,
    tablets: [a, b],
    batch,
    syncAll,
  } = await shopWithBatch();
  const copy = anOrder([batch], { orderNumber: '1001' });
  await a.run(recordOrder, anOrder([batch], { orderNumber: '1001' }));
  await b.run(recordOrder, copy);
  await b.run(deleteOrder, { id: copy.id });
  await syncAll();

  expect(await server.rows('allocations')).toHaveLength(1);
  expect(await server.rows('attentionItems')).toContainEqual(
    expect.objectContaining({
      fixes: ['here', 'gone'].map((where) =>
        expect.objectContaining({ label: `Delete it: the vials are ${where}` }),
      ),
    }),
  );
});

test("correcting a mistyped number does not renumber the other packer's order that had it", async () => {
  const {
    server,
    tablets: [a, b],
    batch,
    syncAll,
  } = await shopWithBatch();
  const mistyped = anOrder([batch], { orderNumber: '1002' });
  await a.run(recordOrder, anOrder([batch], { orderNumber: '1002' }));
  await b.run(recordOrder, mistyped);
  await b.run(editOrder, {
    id: mistyped.id,
    changes: { orderNumber: '1003' },
    base: { orderNumber: '1002' },
  });
  await syncAll();

  expect(await server.rows('orders')).toMatchObject([{ orderNumber: '1002' }]);
  expect(await server.rows('attentionItems')).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('the other was “1003”') }),
  );
});

test('removing a batch that was put on a line meanwhile goes under the bell', async () => {
  const {
    server,
    tablets: [a, b],
    batch,
    syncAll,
  } = await shopWithBatch();
  const order = anOrder([batch]);
  await a.run(recordOrder, order);
  await syncAll();
  const packing = (lineId: number | null, quantity: number) => ({
    id: order.id,
    packedOn: TODAY,
    packings: [{ batchId: batch.id, lineId, quantity, base: 1 }],
  });
  await a.run(packOrder, packing(7, 1), { force: true });
  await b.run(packOrder, packing(null, 0));
  await syncAll();

  expect(await server.rows('attentionItems')).toMatchObject([
    { fixes: [{ label: 'Keep as it is' }, { label: 'Use 0' }] },
  ]);
});

test('one batch booked into stock on two tablets asks for a recount', async () => {
  const { server, tablets, peptide, batch, syncAll } = await shopWithBatch();
  for (const tablet of tablets)
    await tablet.run(createInventoryItem, {
      id: newId(),
      peptideId: peptide.id,
      batchNumber: batch.batchCode,
      stockLevel: 100,
    });
  await syncAll();
  expect(await server.rows('attentionItems')).toMatchObject([{ kind: 'recount' }]);
});

test('a deleted batch that packing brings back to a shared code is flagged again, and relabelling outlives a delete', async () => {
  const {
    server,
    tablets: [a, b],
    peptide,
    syncAll,
  } = await shopWithBatch();
  const [first, second] = [aBatch(peptide, { batchCode: 'LOT-7' }), aBatch(peptide, { batchCode: 'LOT-7' })];
  await a.run(createBatch, first);
  await b.run(createBatch, second);
  await syncAll();
  await a.run(deleteBatch, { id: second.id });
  await b.run(recordOrder, anOrder([second]));
  await syncAll();
  expect((await server.rows('attentionItems')).filter(({ kind }) => kind === 'duplicate-code')).toHaveLength(
    2,
  );

  await a.run(recodeBatch, { id: first.id, batchCode: 'LOT-8' });
  await a.run(deleteBatch, { id: first.id });
  await a.run(confirmRelabelling, { id: first.id, oldCode: 'LOT-7' });
  await syncAll();
  expect((await server.rows('codeClaims')).filter(({ codeKey }) => codeKey === 'LOT-7')).toMatchObject([
    { batchId: second.id },
  ]);
});
