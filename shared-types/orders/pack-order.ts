import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { Refusal } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { including, stampedBy, type Stamps } from '../commands/stamps.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { restoreRow } from '../commands/tombstones.ts';
import { calendarDate, rowId, wholeNumber } from '../values/fields.ts';
import { vialsIn, type Allocation, type Packing } from './allocation.ts';
import { mustGetOrder } from './find-order.ts';
import { putUnderItsNumber } from './merge-orders.ts';
import type { Order } from './order.ts';
import { clashAfter, crossedTotal, type Clash } from './packing-clash.ts';
import { allocationsAt, attachEntries, setTotal, type PackingTerms } from './set-total.ts';
import { orderedIfUnseen, orderedIn, unlessUnchanged } from './store-changes.ts';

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
  async run(store, { id, packings, ...terms }) {
    await pack(store, await mustGetOrder(store, id), packings, terms);
  },
});

interface Terms extends PackingTerms {
  /** The order's stamps when its form opened. */
  shown?: Stamps;
  /** These totals are a person's answer to the order's clash. */
  settlesClash?: boolean;
}

/** The only way that an order's totals change, whatever the screen or route. Returns the order as it then is. */
export async function pack(
  store: CommandStore,
  found: Order,
  packings: Packing[],
  terms: Terms,
): Promise<Order> {
  const order = packings.some(({ quantity, base }) => quantity > 0 && quantity !== base)
    ? await listed(store, found)
    : found;
  const batchIds = packings.map(({ batchId }) => batchId);
  const crossed = store.crossed(including(batchIds, order.stamps), terms.shown);
  if (crossed.length > 0 && store.phase === 'entry') {
    const message = `Order ${order.orderNumber} was changed on another device while this form was open. Its batches are shown as they are now. Make your change again.`;
    throw new Refusal('changed', message, 'batches');
  }

  await attachEntries(store, order, packings);
  const before = await findLive(store, 'allocations', 'orderId', order.id);
  const isAnswer = terms.settlesClash === true;
  let parts: Clash = isAnswer && crossed.length === 0 ? [] : (order.clash ?? []);
  let isInDoubt = !isAnswer && hasMetOtherPacking(store, before, packings, crossed);
  let hasTakenOut = false;
  // Removals first, so that vials moved between lines are back in stock before they are taken again.
  for (const packing of packings.toSorted((a, b) => Math.sign(a.quantity) - Math.sign(b.quantity))) {
    const { batchId, quantity, base = 0 } = packing;
    const held = vialsIn(await allocationsAt(store, order, packing));
    const isCrossed = crossed.includes(batchId);
    // One that changed nothing for its author changes nothing here, though the order may have gained lines since.
    const kept = isCrossed || packing.base === quantity ? crossedTotal(held, packing) : quantity;
    await setTotal(store, order, packing, kept, terms);
    if ((isCrossed || kept !== quantity) && packing.base === quantity && !isAnswer) continue;
    // Its total did not stand, or it brought back vials that someone had taken out.
    isInDoubt ||= kept > quantity || (isCrossed && kept > held && held < base);
    hasTakenOut ||= kept < held;
    // Only new vials from a crossed write can be ones that the other device recorded too.
    const mayRepeat = isCrossed && !isAnswer && store.isStamped;
    parts = clashAfter(
      parts,
      mayRepeat ? packing : { ...packing, base: quantity - (kept - held) },
      held,
      kept,
    );
  }

  const isEmpty = (await findLive(store, 'allocations', 'orderId', order.id)).length === 0;
  const isAnswered = crossed.length === 0 && (isAnswer || hasTakenOut) && parts.length === 0;
  const packed: Order = {
    ...order,
    stamps: stampedBy(store.commandId, order.stamps, batchIds),
    clash: !isEmpty && (isInDoubt || (order.clash && !isAnswered)) ? parts : null,
    packedFor: isEmpty ? null : isAnswer ? order.packedFor : packedForAfter(store, order),
  };
  store.put('orders', packed);
  return packed;
}

/** Whether these packings add vials to an order that holds others, which their author had not seen. */
function hasMetOtherPacking(
  store: CommandStore,
  held: Allocation[],
  packings: Packing[],
  crossed: string[],
): boolean {
  return (
    store.isStamped &&
    packings.some(({ quantity, base = 0 }) => quantity > base) &&
    held.some(({ batchId }) => crossed.includes(batchId))
  );
}

/** Each packing answers for the lines that its packer saw. The address and the payment stay those of the first. */
function packedForAfter(store: CommandStore, { store: details, packedFor }: Order): Order['packedFor'] {
  if (!details) return null;
  const seen = store.orderedAtEntry(orderedIn(details)) ?? orderedIfUnseen(details);
  const { shipTo, status } = packedFor ?? seen;
  return unlessUnchanged({ ...seen, shipTo, status }, details);
}

async function listed(store: CommandStore, order: Order): Promise<Order> {
  if (isLive(order)) return { ...order, listing: 'listed' };
  const cause = { title: `Order ${order.orderNumber}`, because: 'vials were packed for it' };
  return putUnderItsNumber(store, {
    ...(await restoreRow(store, 'orders', order, cause)),
    listing: 'listed',
  });
}
