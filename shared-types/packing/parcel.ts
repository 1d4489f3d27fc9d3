import type { Batch } from '../batches/batch.ts';
import { recallInForce } from '../batches/verdict.ts';
import type { RowSource } from '../commands/row-source.ts';
import { findLive } from '../commands/transaction.ts';
import type { Order } from '../orders/order.ts';
import type { Peptide } from '../peptides/peptide.ts';
import { readMatcher } from '../product-matching/line-contents.ts';
import type { Allocation } from './allocation.ts';
import { progressOf, type OrderProgress } from './order-progress.ts';

interface PackedBatch {
  batch: Batch;
  peptide: Peptide;
  isRecalled: boolean;
}

/** An order with all that is packed for it. */
export interface Parcel {
  order: Order;
  allocations: readonly Allocation[];
  /** An order entered by hand has no lines, so all its vials are extras. */
  progress: OrderProgress;
  /** Undefined during a first sync, when an allocation can arrive before its batch. */
  batchOf(batchId: string): PackedBatch | undefined;
}

export async function readParcel(source: RowSource, order: Order): Promise<Parcel> {
  const allocations = await findLive(source, 'allocations', 'orderId', order.id);
  const batches = new Map<string, PackedBatch>();
  for (const { batchId } of allocations) {
    const batch = await source.get('batches', batchId);
    const peptide = batch && (await source.get('peptides', batch.peptideId));
    if (peptide)
      batches.set(batchId, {
        batch,
        peptide,
        isRecalled: (await recallInForce(source, batchId)) !== undefined,
      });
  }
  const lines = order.store?.lines ?? [];
  const match = await readMatcher(source, lines);
  const progress = progressOf({ lines }, allocations, match, (id) => batches.get(id)?.peptide.id);
  return { order, allocations, progress, batchOf: (id) => batches.get(id) };
}
