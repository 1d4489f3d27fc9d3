import { z } from 'zod';
import { codeKeyOf } from '../batches/batch-code.ts';
import type { Batch } from '../batches/batch.ts';
import { isLive, type RowSource } from '../commands/row-source.ts';
import { findLive } from '../commands/transaction.ts';
import { availableOf, belongsTo, withCustomers } from '../inventory/batch-stock.ts';
import type { Movement, MovementReason } from '../inventory/inventory-item.ts';

/** received = onHand + packed + samples + writtenOff + difference */
export const vialLedger = z.object({
  received: z.int(),
  onHand: z.int(),
  packed: z.int().describe('Vials in orders, less those that came back'),
  samples: z.int(),
  writtenOff: z.int(),
  difference: z
    .int()
    .describe('Vials that are not accounted for. Below zero, more are on record than came in.'),
  soldWithoutOrder: z
    .int()
    .describe('Vials removed from stock as sales with no order. A recall cannot trace them.'),
});
export type VialLedger = z.infer<typeof vialLedger>;

/** Where each vial of a batch went. */
export async function readVialLedger(source: RowSource, batch: Batch): Promise<VialLedger> {
  // What left a deleted item is gone all the same.
  const items = (await source.findBy('inventoryItems', 'batchKey', codeKeyOf(batch.batchCode))).filter(
    (item) => belongsTo(item, batch),
  );
  const ofItems = await Promise.all(items.map(({ id }) => findLive(source, 'movements', 'itemId', id)));
  const byHand = ofItems.flat().filter(({ allocationId }) => allocationId === null);
  const removedFor = (...reasons: MovementReason[]): number =>
    byHand.reduce((sum, { reason, delta }) => (reasons.includes(reason) ? sum - delta : sum), 0);

  const received = batch.quantity;
  const onHand = availableOf(batch, items.filter(isLive));
  const packed = withCustomers(batch);
  const samples = removedFor('lab_sample');
  const writtenOff =
    removedFor('damage', 'expired', 'recall') +
    batch.writtenOffQuantity +
    ofItems.reduce((sum, each) => sum + lostToAdjustments(each), 0) +
    // With an item, the vials of a deleted order that did not return are among its adjustments.
    (items.length === 0 ? batch.unreturnedQuantity : 0);
  return {
    received,
    onHand,
    packed,
    samples,
    writtenOff,
    difference: received - onHand - packed - samples - writtenOff,
    soldWithoutOrder: removedFor('sale', 'woocommerce_order'),
  };
}

/** What adjustments and counts took from one item, less what later ones found again. */
function lostToAdjustments(movements: Movement[]): number {
  return movements
    .filter(({ reason }) => reason === 'adjustment')
    .sort((a, b) => a.sequence - b.sequence)
    .reduce((lost, { delta }) => Math.max(0, lost - delta), 0);
}
