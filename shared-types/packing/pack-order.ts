import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { including, stampedBy, type Stamps } from '../commands/stamps.ts';
import { restoreRow } from '../commands/tombstones.ts';
import { findLive, type CommandTransaction } from '../commands/transaction.ts';
import { mustGetOrder } from '../orders/find-order.ts';
import { putUnderItsNumber } from '../orders/merge-orders.ts';
import type { Order } from '../orders/order.ts';
import { SOME_REFUND } from '../store/refunds.ts';
import { orderedIfUnseen, orderedIn, unlessUnchanged } from '../store/store-changes.ts';
import type { Ordered } from '../store/store-order.ts';
import { calendarDate, rowId, wholeNumber } from '../values/fields.ts';
import { pick } from '../values/objects.ts';
import { returnsPart, vialsIn, type Allocation, type Packing } from './allocation.ts';
import { clashAfter, crossedTotal, type Clash } from './packing-clash.ts';
import { allocationsAt, attachEntries, setTotal, type PackingOptions } from './set-total.ts';

export const MAX_BATCHES_PER_ORDER = 200;

export const packingInput = z.object({
  packedOn: calendarDate('Packing date'),
  packings: z
    .array(
      z.object({
        batchId: rowId,
        lineId: z.int().min(1).nullable(),
        quantity: wholeNumber('Quantity', 0),
        base: z.int().min(0).optional(),
      }),
    )
    .max(MAX_BATCHES_PER_ORDER),
});

/** Sets totals on an order that exists: several at once, or not at all. */
export const packOrder = defineCommand({
  name: 'orders.pack',
  title: 'Pack an order',
  input: packingInput.extend({ id: rowId, settlesClash: z.boolean().optional() }),
  allowsPacker: () => true,
  async run(tx, { id, packings, ...options }) {
    await pack(tx, await mustGetOrder(tx, id), packings, options);
  },
});

interface Options extends PackingOptions {
  /** The order's stamps when its form opened. */
  shown?: Stamps;
  /** These totals are a person's answer to the order's clash. */
  settlesClash?: boolean;
}

/** The only way that an order's totals change, whatever the screen or route. Returns the order as it then is. */
export async function pack(
  tx: CommandTransaction,
  found: Order,
  packings: Packing[],
  options: Options,
): Promise<Order> {
  const order = packings.some(({ quantity, base }) => quantity > 0 && quantity !== base)
    ? await listed(tx, found)
    : found;
  const batchIds = packings.map(({ batchId }) => batchId);
  const crossed = tx.crossed(including(batchIds, order.stamps), options.shown);
  if (crossed.length > 0 && tx.phase === 'entry') {
    const message = `Order ${order.orderNumber} was changed on another device while this form was open. Its batches are shown as they are now. Make your change again.`;
    throw new Refusal('changed', message, 'batches');
  }

  await attachEntries(tx, order, packings);
  const before = await findLive(tx, 'allocations', 'orderId', order.id);
  const isAnswer = options.settlesClash === true;
  let parts: Clash = isAnswer && crossed.length === 0 ? [] : (order.clash ?? []);
  let isInDoubt = !isAnswer && hasMetOtherPacking(tx, before, packings, crossed);
  let hasTakenOut = false;
  // Removals first, so that vials moved between lines are back in stock before they are taken again.
  for (const packing of packings.toSorted((a, b) => Math.sign(a.quantity) - Math.sign(b.quantity))) {
    const { batchId, quantity, base = 0 } = packing;
    const held = vialsIn(await allocationsAt(tx, order, packing));
    const isCrossed = crossed.includes(batchId);
    // One that changed nothing for its author changes nothing here, though the order may have gained lines since.
    const kept = isCrossed || packing.base === quantity ? crossedTotal(held, packing) : quantity;
    await setTotal(tx, order, packing, kept, {
      hasMissedReturn: crossed.includes(returnsPart(batchId)),
      ...options,
    });
    if ((isCrossed || kept !== quantity) && packing.base === quantity && !isAnswer) continue;
    // This command's total lost to another's, or it put back vials that someone had removed.
    isInDoubt ||= kept > quantity || (isCrossed && kept > held && held < base);
    hasTakenOut ||= kept < held;
    // Only new vials from a crossed write can be ones that the other device recorded too.
    const mayRepeat = isCrossed && !isAnswer && tx.isStamped;
    parts = clashAfter(
      parts,
      mayRepeat ? packing : { ...packing, base: quantity - (kept - held) },
      held,
      kept,
    );
  }

  const isEmpty = (await findLive(tx, 'allocations', 'orderId', order.id)).length === 0;
  const isAnswered = crossed.length === 0 && (isAnswer || hasTakenOut) && parts.length === 0;
  const packed: Order = {
    ...order,
    stamps: stampedBy(tx.commandId, order.stamps, batchIds),
    clash: !isEmpty && (isInDoubt || (order.clash && !isAnswered)) ? parts : null,
    packedFor: isEmpty ? null : isAnswer ? order.packedFor : packedForAfter(tx, order),
  };
  tx.put('orders', packed);
  return packed;
}

/** Whether these packings add vials to an order that holds others, which their author had not seen. */
function hasMetOtherPacking(
  tx: CommandTransaction,
  held: Allocation[],
  packings: Packing[],
  crossed: string[],
): boolean {
  return (
    tx.isStamped &&
    packings.some(({ quantity, base = 0 }) => quantity > base) &&
    held.some(({ batchId }) => crossed.includes(batchId))
  );
}

/** Each packing updates the lines to what its packer saw. The address and payment stay as at the first packing. */
export function packedForAfter(
  tx: CommandTransaction,
  { store: details, packedFor }: Order,
): Order['packedFor'] {
  if (!details) return null;
  const shown = {
    ...orderedIn(details),
    ...(details.refundedCents === SOME_REFUND && pick(details, 'modifiedAt')),
  };
  const { modifiedAt, ...seen }: Ordered = tx.orderedAtEntry(shown) ?? orderedIfUnseen(details);
  const { shipTo, status } = packedFor ?? seen;
  // If the order has changed since, nobody can tell whether its refund grew.
  if (modifiedAt !== undefined)
    seen.refundedCents = modifiedAt === details.modifiedAt ? details.refundedCents : 0;
  return unlessUnchanged({ ...seen, shipTo, status }, details);
}

async function listed(tx: CommandTransaction, order: Order): Promise<Order> {
  if (isLive(order)) return { ...order, listing: 'listed' };
  const cause = { title: `Order ${order.orderNumber}`, because: 'vials were packed for it' };
  return putUnderItsNumber(tx, {
    ...(await restoreRow(tx, 'orders', order, cause)),
    listing: 'listed',
  });
}
