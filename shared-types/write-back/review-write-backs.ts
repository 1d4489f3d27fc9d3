import { isSame } from '../commands/edit.ts';
import { stampOf } from '../commands/stamps.ts';
import type { CommandResult, CommandTransaction } from '../commands/transaction.ts';
import type { Order } from '../orders/order.ts';
import { isReplacement } from '../packing/allocation.ts';
import { isFullyPacked } from '../packing/order-progress.ts';
import { readParcel, type Parcel } from '../packing/parcel.ts';
import { readSettings } from '../settings/read-settings.ts';
import { batchIdsIn, standingOf } from './standing.ts';
import { isOpen, PACKED_EARLIER, type WriteBack } from './write-back.ts';

/** Keeps each order's `writeBack` in step with its vials and its store's copy. The server does the telling. */
export async function reviewWriteBacks(outcome: CommandResult): Promise<void> {
  const { tx, before, written } = outcome;
  const vialsAdded = new Map<string, number>();
  for (const allocation of written('allocations').values()) {
    const { id, orderId } = allocation;
    const added = vialsPacked(allocation) - vialsPacked(await before.get('allocations', id));
    vialsAdded.set(orderId, (vialsAdded.get(orderId) ?? 0) + added);
  }
  for (const { id, mergedInto, writeBack } of written('orders').values()) {
    if (mergedInto && writeBack) await handOver(tx, id, mergedInto);
  }
  for (const id of new Set([...vialsAdded.keys(), ...written('orders').keys()])) {
    const order = await tx.get('orders', id);
    if (!order || (!order.writeBack && !vialsAdded.has(id))) continue;
    const writeBack = await writeBackAfter(outcome, order, vialsAdded.get(id));
    if (!isSame(writeBack, order.writeBack)) tx.put('orders', { ...order, writeBack });
  }
}

function vialsPacked(allocation: Parcel['allocations'][number] | undefined): number {
  return allocation?.deletedAt === null && !allocation.isHistoric && !isReplacement(allocation)
    ? allocation.quantity
    : 0;
}

/** An order that was packed by its number before the store's copy came was packed when that entry was. */
async function handOver(tx: CommandTransaction, fromId: string, toId: string): Promise<void> {
  const [from, to] = [await tx.get('orders', fromId), await tx.get('orders', toId)];
  if (!from || !to) return;
  tx.put('orders', { ...to, writeBack: to.writeBack ?? from.writeBack });
  tx.put('orders', { ...from, writeBack: null });
}

/** `vialsAdded` is undefined if the command left the order's vials alone. */
async function writeBackAfter(
  { tx, before }: CommandResult,
  order: Order,
  vialsAdded: number | undefined,
): Promise<WriteBack | null> {
  const was = await before.get('orders', order.id);
  let { writeBack } = order;
  if (was?.store && !order.store) return null;
  if (writeBack?.state === 'earlier') return writeBack;
  if (vialsAdded === undefined && isSame(was?.store, order.store)) return writeBack;

  const since = (await readSettings(tx)).writeBackSince;
  const isUndecided = !writeBack?.told && since !== null && writeBack?.since !== since;
  if (isUndecided && vialsAdded !== undefined) {
    // Decided at the first change, so that correcting an old order does not pass for packing it.
    if (was && isFullyPacked((await readParcel(before, was)).progress))
      return { state: 'earlier', reason: PACKED_EARLIER, since, told: null };
    if (vialsAdded > 0 && isAfter(tx, since)) writeBack = { state: 'packing', reason: '', since, told: null };
  }
  return writeBack && reconsidered(tx, order, writeBack);
}

/** A tablet that had heard of the switch packed after it, whatever its clock says. For any other, the time tells. */
function isAfter(tx: CommandTransaction, since: string): boolean {
  return tx.crossed({ writeBackSince: stampOf(since) }).length === 0 || tx.at > since;
}

export async function reconsidered(
  tx: CommandTransaction,
  order: Order,
  writeBack: WriteBack,
): Promise<WriteBack> {
  const parcel = await readParcel(tx, order);
  if (writeBack.state === 'told' && isSame(batchIdsIn(parcel), writeBack.told?.batchIds)) return writeBack;
  const standing = standingOf(parcel, writeBack, await readSettings(tx));
  // Only the server can say that a hold or a failure is over.
  return standing.state === 'waiting' && isOpen(writeBack) ? writeBack : { ...writeBack, ...standing };
}
