import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import type { Command } from '#shared-types/commands/command.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { NO_ROWS } from '#shared-types/commands/row-source.ts';
import { createInventoryItem } from '#shared-types/inventory/commands.ts';
import { deleteOrder } from '#shared-types/orders/delete-order.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { REPLACEMENT_LINE_ID, RETURN_OUTCOMES } from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { returnVials } from '#shared-types/packing/return-vials.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { readVialLedger } from '#shared-types/recalls/vial-ledger.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';

const step = fc.record({
  kind: fc.constantFrom('pack', 'pack', 'return', 'return', 'return', 'undo', 'delete', 'merge'),
  order: fc.nat(1),
  lineId: fc.constantFrom(null, 1, REPLACEMENT_LINE_ID),
  outcome: fc.constantFrom(...RETURN_OUTCOMES),
  vials: fc.nat(4),
});

test("a batch's ledger adds up after any run of packing, returns, replacements, merges and deletes", async () => {
  let returnCount = 0;
  await fc.assert(
    fc.asyncProperty(fc.nat(2), fc.array(step, { minLength: 8, maxLength: 20 }), async (itemCount, steps) => {
      const rows = new Overlay(NO_ROWS);
      async function run(command: Command, input: unknown) {
        const envelope = { id: newId(), name: command.name, at: `${TODAY}T12:00:00.000Z`, input };
        for (const change of (await plan(rows, command, envelope, 'entry')).changes) rows.put(change);
      }
      const peptide = aPeptide();
      const batch = aBatch(peptide, { quantity: 40 });
      await run(createPeptide, peptide);
      await run(createBatch, batch);
      for (const stockLevel of [[], [40], [4, 36]][itemCount])
        await run(createInventoryItem, {
          id: newId(),
          peptideId: peptide.id,
          batchNumber: batch.batchCode,
          stockLevel,
        });
      const orders = ['1', '2'].map((orderNumber) => anOrder([{ id: batch.id, take: 3 }], { orderNumber }));
      for (const order of orders) await run(recordOrder, order);

      for (const { kind, order, lineId, outcome, vials } of steps) {
        const [{ id }, batchId] = [orders[order], batch.id];
        const commands = {
          pack: () =>
            run(packOrder, { id, packedOn: TODAY, packings: [{ batchId, lineId, quantity: vials }] }),
          return: () => run(returnVials, { id, outcome, returns: [{ batchId, vials }] }),
          undo: () => run(returnVials, { id, outcome, returns: [{ batchId, vials: -1 }] }),
          delete: () => run(deleteOrder, { id, vialsReturned: vials > 1 }),
          merge: async () =>
            run(editOrder, editOf(await rows.get('orders', orders[1].id), { orderNumber: '1' })),
        };
        await commands[kind]().catch((error) => expect(error).toBeInstanceOf(Refusal));
        const stored = await rows.get('batches', batchId);
        expect(await readVialLedger(rows, stored)).toMatchObject({ difference: 0 });
        if (stored.returnedQuantity > 0) returnCount++;
      }
    }),
    { seed: 15, numRuns: 150 },
  );
  expect(returnCount).toBeGreaterThan(200);
});
