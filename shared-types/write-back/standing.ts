import type { RowSource } from '../commands/row-source.ts';
import { findLive } from '../commands/transaction.ts';
import { ordersWithNumber } from '../orders/find-order.ts';
import { orderProblems } from '../packing/order-problems.ts';
import { isFullyPacked } from '../packing/order-progress.ts';
import { calledOffAs, isUnpaid } from '../packing/packing-status.ts';
import type { Parcel } from '../packing/parcel.ts';
import { openProblems, parcelItemId } from '../packing/review-orders.ts';
import type { Settings } from '../settings/settings.ts';
import type { Standing, WriteBack } from './write-back.ts';

export const NOT_PAID: Standing = { state: 'skipped', reason: 'The store does not show it as paid.' };

export function batchIdsIn({ allocations }: Parcel): string[] {
  return [...new Set(allocations.map(({ batchId }) => batchId))].sort();
}

/** Whether the store is to be told of an order as it now is. Problems apart, `waiting` means that it is. */
export function standingOf(parcel: Parcel, { since, told }: WriteBack, settings: Settings): Standing {
  const { store } = parcel.order;
  if (!store || !isFullyPacked(parcel.progress)) return { state: 'packing', reason: '' };
  const calledOff = calledOffAs(store.status);
  if (calledOff) return { state: 'skipped', reason: `It was ${calledOff} in the store.` };
  if (isUnpaid(store.status)) return NOT_PAID;
  if (!told?.isWhole && parcel.progress.unreplaced > 0)
    return { state: 'skipped', reason: 'Some of its vials came back, and have not been replaced.' };
  // A note that has gone out is corrected, however long ago the order was packed.
  const isOn = told ? settings.writeBackSince !== null : settings.writeBackSince === since;
  if (!isOn) return { state: 'skipped', reason: 'Telling the store was switched off.' };
  if (told?.isWhole && told.marker && !settings.storeNotes)
    return { state: 'skipped', reason: 'Notes were switched off.' };
  return { state: 'waiting', reason: '' };
}

/** What a person must settle before the store hears of this parcel. */
export async function holdOn(source: RowSource, parcel: Parcel): Promise<Standing | undefined> {
  const { id, orderNumber, writeBack } = parcel.order;
  const problems = openProblems(orderProblems(parcel), await source.get('attentionItems', parcelItemId(id)))
    // Or no note could name the replacement for a batch that was recalled after it went out.
    .filter(({ kind, about }) => kind !== 'unfit' || !writeBack?.told?.batchIds.includes(about));
  if (problems.length > 0) return { state: 'held', reason: 'The order has an open problem.' };
  if ((await ordersWithNumber(source, orderNumber)).length > 1)
    return { state: 'held', reason: 'Another order has the same number.' };
  // An entry under another customer's name was merged into it, and may have had the wrong number.
  const doubts = await findLive(source, 'attentionItems', 'kind', 'duplicate-order');
  if (doubts.some(({ subjectId }) => subjectId === id))
    return { state: 'held', reason: 'The bell asks whether its vials were entered under the right number.' };
  return undefined;
}
