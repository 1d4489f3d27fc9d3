import type { Batch } from '../batches/batch.ts';
import { getBatchAlive } from '../batches/delete-batch.ts';
import { isUnfit, recallInForce, verdictOf } from '../batches/verdict.ts';
import { UnknownRow } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { availableOf, itemsOfBatch } from '../inventory/batch-stock.ts';
import { formatDate, type CalendarDate } from '../values/calendar-date.ts';
import { counted } from '../values/words.ts';
import { returnStock, takeStock } from './allocation-stock.ts';
import type { Allocation, Packing } from './allocation.ts';
import { flagDifferentTotals, withdrawEarlierTotal } from './different-totals.ts';
import type { Order } from './order.ts';
import { isSamePacking } from './repeated-batches.ts';
import { warnAboutStoreOrder } from './store-warnings.ts';

export type { Packing };

export interface PackingTerms {
  packedOn: CalendarDate;
  isHistoric?: boolean;
}

/** Sets how much of a batch an order has, and moves the difference in stock. */
export async function allocate(
  store: CommandStore,
  order: Order,
  packing: Packing,
  terms: PackingTerms,
): Promise<void> {
  const existing = await findAllocation(store, order, packing);
  const seenQuantity = store.asSeen(
    `packed:${packing.batchId}:${packing.lineId}`,
    existing?.quantity ?? null,
  );
  if (existing && existing.quantity !== seenQuantity)
    await withdrawEarlierTotal(store, existing, seenQuantity);
  if (existing && existing.quantity !== seenQuantity && existing.quantity !== packing.quantity) {
    return flagDifferentTotals(store, order, existing, packing);
  }
  if (!existing && packing.quantity === 0)
    return seenQuantity === null ? undefined : followRemoval(store, order, packing);

  const batch = await getBatchAlive(store, packing.batchId, `it was packed into order ${order.orderNumber}`);
  const allocation = existing
    ? { ...existing, lineId: existing.lineId ?? packing.lineId }
    : store.create('allocations', {
        id: store.nextId(),
        orderId: order.id,
        batchId: batch.id,
        lineId: packing.lineId,
        quantity: 0,
        packedOn: terms.packedOn,
        taken: [],
        isHistoric: terms.isHistoric ?? false,
        isUnreturned: false,
      });
  if (packing.quantity > allocation.quantity && !allocation.isHistoric) {
    await warnAboutBatch(store, order, batch, packing.quantity - allocation.quantity, terms.packedOn);
  }
  const isNewToLine = allocation.lineId !== existing?.lineId;
  if ((packing.quantity > allocation.quantity || isNewToLine) && !allocation.isHistoric)
    await warnAboutStoreOrder(store, order, batch, packing);
  await setQuantity(store, order, allocation, packing.quantity, true);
}

/** Changes an allocation's total with no questions asked, keeping stock and the batch's tally in step. */
export async function setQuantity(
  store: CommandStore,
  order: Order,
  allocation: Allocation,
  quantity: number,
  vialsReturned: boolean,
): Promise<void> {
  const batch = await store.get('batches', allocation.batchId);
  if (!batch) throw new RangeError(`Allocation ${allocation.id} has no batch`);
  const added = quantity - allocation.quantity;
  let { taken } = allocation;
  if (added > 0 && !allocation.isHistoric) taken = await takeStock(store, order, batch, allocation, added);
  if (added < 0) taken = await returnStock(store, order, allocation, quantity, vialsReturned);
  store.put('batches', { ...batch, packedQuantity: batch.packedQuantity + added });
  store.put(
    'allocations',
    quantity === 0
      ? { ...allocation, taken, deletedAt: store.at, isUnreturned: !vialsReturned }
      : { ...allocation, taken, quantity },
  );
}

/** A person removed an allocation that is not where they saw it. It may be gone already, on a line, or yet to arrive. */
async function followRemoval(store: CommandStore, order: Order, packing: Packing): Promise<void> {
  const ever = (await store.findBy('allocations', 'orderId', order.id)).filter(
    ({ batchId }) => batchId === packing.batchId,
  );
  if (ever.length === 0) throw new UnknownRow('Packing');
  for (const moved of ever.filter((each) => isLive(each) && isSamePacking(each, packing)))
    await flagDifferentTotals(store, order, moved, { ...packing, lineId: moved.lineId });
}

async function findAllocation(
  store: CommandStore,
  order: Order,
  { batchId, lineId, quantity }: Packing,
): Promise<Allocation | undefined> {
  const ofBatch = (await findLive(store, 'allocations', 'orderId', order.id)).filter(
    (each) => each.batchId === batchId,
  );
  const exact = ofBatch.find((each) => each.lineId === lineId);
  if (exact || quantity === 0) return exact;
  // A Quick Entry and a line's assignment of one batch are the same vials, whichever came first.
  return lineId === null ? ofBatch[0] : ofBatch.find((each) => each.lineId === null);
}

async function warnAboutBatch(
  store: CommandStore,
  order: Order,
  batch: Batch,
  added: number,
  packedOn: CalendarDate,
): Promise<void> {
  const subject = { table: 'batches', rowId: batch.id };
  const verdict = verdictOf(batch, (await recallInForce(store, batch.id)) !== undefined, packedOn);
  if (isUnfit(verdict)) {
    const fault = {
      recalled: 'has been recalled',
      rejected: 'was rejected',
      expired:
        batch.status === 'expired' ? 'is marked as expired' : `expired on ${formatDate(batch.expiryDate)}`,
    }[verdict];
    store.warn({
      ...subject,
      kind: 'unfit-batch',
      message: `Order ${order.orderNumber}: batch ${batch.batchCode} ${fault}.`,
    });
  }
  const available = availableOf(batch, await itemsOfBatch(store, batch));
  if (added > available) {
    const message = `Order ${order.orderNumber} takes ${counted(added, 'vial')} of batch ${batch.batchCode}, with only ${available} in stock.`;
    store.warn({ ...subject, kind: 'oversold', message });
  }
}
