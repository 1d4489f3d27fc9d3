import { getOrRestoreBatch } from '../batches/delete-batch.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { findLive, type CommandTransaction } from '../commands/transaction.ts';
import { availableOf, itemsOfBatch } from '../inventory/batch-stock.ts';
import { warnOfOverselling } from '../inventory/oversold.ts';
import type { Order } from '../orders/order.ts';
import type { CalendarDate } from '../values/calendar-date.ts';
import { counted } from '../values/words.ts';
import { setQuantity, type Removal } from './allocation-stock.ts';
import {
  isAt,
  isReplacement,
  keptOf,
  returnedOf,
  vialsIn,
  type Allocation,
  type BatchOnLine,
  type Packing,
} from './allocation.ts';
import { attach, sharesOf } from './attach-to-lines.ts';
import { spreadOverLines } from './order-progress.ts';
import { readParcel } from './parcel.ts';

export interface PackingOptions extends Removal {
  packedOn: CalendarDate;
  isHistoric?: boolean;
  /** The id to give a new allocation, unless a live one has it. */
  recordId?: string;
}

/** The allocations that a packing's total is about. */
export async function allocationsAt(
  tx: CommandTransaction,
  order: Order,
  target: BatchOnLine,
): Promise<Allocation[]> {
  return (await findLive(tx, 'allocations', 'orderId', order.id)).filter((each) => isAt(each, target));
}

/**
 * A Quick Entry and a line's assignment of one batch are the same vials. So before lines are packed, the entry goes on
 * the lines that it counts for or, if none of those is named, on the one that is being filled.
 */
export async function attachEntries(
  tx: CommandTransaction,
  order: Order,
  packings: Packing[],
): Promise<void> {
  const onLines = packings.filter((each) => each.lineId !== null && !isReplacement(each));
  if (onLines.length === 0) return;
  for (const loose of await findLive(tx, 'allocations', 'orderId', order.id)) {
    const named = onLines.filter(({ batchId }) => batchId === loose.batchId);
    if (loose.lineId !== null || named.length === 0) continue;
    const shares = sharesOf(loose, (await readParcel(tx, order)).progress);
    const filled = named.find(({ quantity }) => quantity > 0);
    if (shares.some((share) => named.some(({ lineId }) => lineId === share.lineId)))
      attach(tx, loose, shares);
    else if (filled) attach(tx, loose, [{ lineId: filled.lineId, quantity: loose.quantity }]);
  }
}

/** Sets how many vials of one batch are on one line, and moves the difference in stock. */
export async function setTotal(
  tx: CommandTransaction,
  order: Order,
  target: BatchOnLine,
  total: number,
  options: PackingOptions,
): Promise<void> {
  const held = await allocationsAt(tx, order, target);
  let surplus = vialsIn(held) - total;
  if (surplus < 0) {
    for (const { lineId, quantity } of await sharesFor(tx, order, target, held, -surplus))
      await addVials(tx, order, { batchId: target.batchId, lineId }, quantity, options);
  }
  for (const allocation of held.toSorted((a, b) => (b.lineId ?? 0) - (a.lineId ?? 0))) {
    const removed = Math.min(surplus, allocation.quantity);
    if (removed <= 0) return;
    if (removed > keptOf(allocation) && !options.deletion && tx.phase === 'entry') {
      const message = `Order ${order.orderNumber} has a return of ${counted(returnedOf(allocation), 'vial')} from this batch. Undo that first, under “Record a return”.`;
      throw new Refusal('invalid', message);
    }
    await setQuantity(tx, order, allocation, allocation.quantity - removed, options);
    surplus -= removed;
  }
}

/** More vials of a batch that is on lines already go on lines too. */
async function sharesFor(
  tx: CommandTransaction,
  order: Order,
  { batchId, lineId }: BatchOnLine,
  [first]: Allocation[],
  quantity: number,
): Promise<Pick<Packing, 'lineId' | 'quantity'>[]> {
  if (!first || first.lineId === lineId) return [{ lineId, quantity }];
  const { progress, batchOf } = await readParcel(tx, order);
  const shares = spreadOverLines(progress.lines, batchOf(batchId)?.peptide.id, quantity);
  if (shares.length === 0) return [{ lineId: first.lineId, quantity }];
  return shares.map(({ target, vials }) => ({ lineId: target.line.id, quantity: vials }));
}

async function addVials(
  tx: CommandTransaction,
  order: Order,
  target: BatchOnLine,
  vials: number,
  { packedOn, isHistoric = false, recordId }: PackingOptions,
): Promise<void> {
  const batch = await getOrRestoreBatch(tx, target.batchId, `it was packed into order ${order.orderNumber}`);
  const [held] = await allocationsAt(tx, order, target);
  const record = recordId === undefined ? undefined : await tx.get('allocations', recordId);
  const allocation = held
    ? { ...held, packedOn: held.isHistoric || held.packedOn > packedOn ? held.packedOn : packedOn }
    : tx.create('allocations', {
        batchId: target.batchId,
        lineId: target.lineId,
        id: recordId === undefined || (record && isLive(record)) ? tx.nextId() : recordId,
        orderId: order.id,
        quantity: 0,
        restocked: 0,
        writtenOff: 0,
        packedOn,
        packedBy: '',
        taken: [],
        isHistoric,
        isRecordDeleted: false,
        isUnreturned: false,
      });
  if (!allocation.isHistoric) {
    const items = await itemsOfBatch(tx, batch);
    const available = availableOf(batch, items);
    const last = items.at(-1);
    const message = `Order ${order.orderNumber} takes ${counted(vials, 'vial')} of batch ${batch.batchCode}, with only ${available} in stock.`;
    if (vials > available)
      warnOfOverselling(tx, last ? 'inventoryItems' : 'batches', (last ?? batch).id, message);
  }
  const packedBy = allocation.isHistoric ? '' : tx.madeBy;
  await setQuantity(tx, order, { ...allocation, packedBy }, allocation.quantity + vials);
}
