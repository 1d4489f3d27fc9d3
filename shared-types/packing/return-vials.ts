import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { Refusal } from '../commands/refusal.ts';
import { including, stampedBy } from '../commands/stamps.ts';
import { findLive, mustGetEvenDeleted, type CommandTransaction } from '../commands/transaction.ts';
import { mustGetOrder } from '../orders/find-order.ts';
import type { Order } from '../orders/order.ts';
import { MAX_QUANTITY, rowId } from '../values/fields.ts';
import { counted } from '../values/words.ts';
import {
  isReplacement,
  keptIn,
  OUTCOME_WORDS,
  RETURN_OUTCOMES,
  returnedIn,
  returnsPart,
  vialsIn,
  type Allocation,
  type ReturnOutcome,
} from './allocation.ts';
import { bookReturns } from './book-returns.ts';
import type { OrderProgress } from './order-progress.ts';
import { MAX_BATCHES_PER_ORDER, packedForAfter } from './pack-order.ts';
import { readParcel } from './parcel.ts';

const batchReturn = z.object({
  batchId: rowId,
  /** Below zero, it undoes an earlier return. */
  vials: z.int().min(-MAX_QUANTITY).max(MAX_QUANTITY),
  /** The order's totals of this batch, as its author saw them. An answer under the bell holds whatever they are. */
  seen: z.object({ sent: z.int().min(0), returned: z.int().min(0) }).optional(),
});
export type BatchReturn = z.infer<typeof batchReturn>;

/** Records vials that a customer sent back. The order keeps them as sent, so its customer stays on the batch's trace. */
export const returnVials = defineCommand({
  name: 'orders.returnVials',
  title: 'Record a return',
  input: z.object({
    id: rowId,
    outcome: z.enum(RETURN_OUTCOMES),
    returns: z.array(batchReturn).min(1, 'Scan or count the vials that came back').max(MAX_BATCHES_PER_ORDER),
  }),
  allowsPacker: () => true,
  async run(tx, { id, outcome, returns }) {
    const order = await mustGetOrder(tx, id);
    const parts = returns.map(({ batchId }) => returnsPart(batchId));
    const crossed = tx.crossed(including(parts, order.stamps));
    for (const each of returns)
      await returnBatch(tx, order, outcome, each, crossed.includes(returnsPart(each.batchId)));
    const isPacked = (await findLive(tx, 'allocations', 'orderId', order.id)).length > 0;
    tx.put('orders', {
      ...order,
      stamps: stampedBy(tx.commandId, order.stamps, parts),
      packedFor: isPacked && order.packedFor ? packedForAfter(tx, order) : order.packedFor,
    });
  },
});

/** So many vials of a batch, from an order that has these allocations. */
export function returnOf(allocations: readonly Allocation[], batchId: string, vials: number): BatchReturn {
  const ofBatch = allocations.filter((each) => each.batchId === batchId);
  return { batchId, vials, seen: { sent: vialsIn(ofBatch), returned: returnedIn(ofBatch) } };
}

async function returnBatch(
  tx: CommandTransaction,
  order: Order,
  outcome: ReturnOutcome,
  wanted: BatchReturn,
  isCrossed: boolean,
): Promise<void> {
  const { batchId, vials } = wanted;
  const { batchCode } = await mustGetEvenDeleted(tx, 'batches', batchId);
  const parcel = await readParcel(tx, order);
  const allocations = parcel.allocations.filter((each) => each.batchId === batchId);
  const room = vials > 0 ? keptIn(allocations) : allocations.reduce((sum, each) => sum + each[outcome], 0);
  const unseen = doneUnseen(allocations, wanted, isCrossed);
  const booked = Math.min(room, Math.max(0, Math.abs(vials) - unseen));
  const skipped = Math.abs(vials) - booked;
  if (skipped > 0 && tx.phase === 'entry') {
    const where = vials > 0 ? 'still with the customer' : OUTCOME_WORDS[outcome];
    throw unseen > 0
      ? new Refusal(
          'changed',
          `Order ${order.orderNumber} has just changed. Check its returns, and try again if this one is missing.`,
        )
      : new Refusal(
          'invalid',
          `Order ${order.orderNumber} has only ${counted(room, 'vial')} of batch ${batchCode} ${where}.`,
        );
  }
  await bookReturns(
    tx,
    order,
    likeliestFirst(allocations, parcel.progress),
    outcome,
    booked * Math.sign(vials),
  );
  if (skipped === 0) return;

  const what = `${counted(skipped, 'vial')} of batch ${batchCode} ${OUTCOME_WORDS[outcome]}`;
  const message =
    vials > 0
      ? `Order ${order.orderNumber}: one device recorded a return, with ${what}, after another had taken as many off the order. Only the first moved stock.`
      : `Order ${order.orderNumber}: one device undid a return, with ${what}, while another changed the order's returns. It was not undone.`;
  const again = { batchId, vials: Math.min(skipped, room - booked) * Math.sign(vials) };
  if (again.vials === 0)
    return tx.flag({
      kind: 'recount',
      topic: order.id,
      table: 'batches',
      rowId: batchId,
      message: `${message} Please count the batch.`,
    });
  const steps = [{ name: 'orders.returnVials', input: { id: order.id, outcome, returns: [again] } }];
  const label = vials > 0 ? 'Other vials: record them too' : 'Undo it';
  tx.flag({
    kind: 'conflict',
    topic: batchId,
    table: 'orders',
    rowId: order.id,
    message,
    fixes: [{ label, steps }],
  });
}

/** Vials that came off the order unseen are most likely these same ones. An undo must be of the returns that it saw. */
function doneUnseen(allocations: Allocation[], { vials, seen }: BatchReturn, isCrossed: boolean): number {
  if (!seen) return 0;
  const returned = returnedIn(allocations);
  if (vials < 0) return isCrossed || returned !== seen.returned ? -vials : 0;
  return Math.max(0, returned - seen.returned) + Math.max(0, seen.sent - vialsIn(allocations));
}

/** Those on a line that holds too many, as a refunded one does, come back first. Replacements come back last. */
function likeliestFirst(allocations: Allocation[], { lines }: OrderProgress): Allocation[] {
  const surplus = lines.filter(({ parts, needed }) => keptIn(parts) > needed).flatMap(({ parts }) => parts);
  const rankOf = (each: Allocation): number =>
    surplus.some(({ id }) => id === each.id) ? 0 : isReplacement(each) ? 2 : 1;
  return allocations.toSorted((a, b) => rankOf(a) - rankOf(b) || (b.lineId ?? 0) - (a.lineId ?? 0));
}
