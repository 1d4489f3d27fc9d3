import { isLive } from '../commands/row-source.ts';
import type { Order } from '../orders/order.ts';
import { returnedIn, type Allocation } from '../packing/allocation.ts';
import { naturalOrder } from '../search/natural-order.ts';
import type { CalendarDate } from '../values/calendar-date.ts';
import { groupBy } from '../values/group-by.ts';
import type { RecallContact } from './recall.ts';

/** An order that got vials of a batch. */
export interface Recipient {
  order: Order;
  /** All that it was sent, replacements too. */
  quantity: number;
  /** How many of those were recorded as returns. */
  returned: number;
  /** The latest day on which any of them was packed. */
  packedOn: CalendarDate;
  /** Its record of the batch was deleted. It stays listed, since its customer may have had the vials. */
  isDeleted: boolean;
  /** Whoever deleted it said that all of them came back. */
  vialsReturned: boolean;
  /** Its customer has been contacted if there is one. Merged orders can bring several. */
  marks: RecallContact[];
}

/**
 * One entry for each order, the latest packed first, from a batch's allocations, removed ones too, and the live marks
 * of its recalls in force. `orderOf` must find merged and deleted orders too.
 */
export function recipientsOf(
  allocations: readonly Allocation[],
  marks: readonly RecallContact[],
  orderOf: (id: string) => Order | undefined,
): Recipient[] {
  function survivorOf(id: string): string {
    const mergedInto = orderOf(id)?.mergedInto;
    return mergedInto ? survivorOf(mergedInto) : id;
  }
  const marksByOrder = groupBy(marks, ({ orderId }) => survivorOf(orderId));
  const recipients: Recipient[] = [];
  const listed = allocations.filter((allocation) => isLive(allocation) || allocation.isRecordDeleted);
  for (const [orderId, all] of groupBy(listed, (allocation) => survivorOf(allocation.orderId))) {
    const order = orderOf(orderId);
    // During a first sync an allocation can arrive before its order.
    if (!order) continue;
    const held = all.filter((allocation) => isLive(allocation) || allocation.isUnreturned);
    const parts = held.length > 0 ? held : all;
    recipients.push({
      order,
      quantity: parts.reduce((sum, { quantity }) => sum + quantity, 0),
      returned: returnedIn(parts),
      packedOn: parts.reduce((latest, { packedOn }) => (packedOn > latest ? packedOn : latest), ''),
      isDeleted: !all.some(isLive),
      vialsReturned: held.length === 0,
      marks: marksByOrder.get(orderId) ?? [],
    });
  }
  return recipients.sort(
    (a, b) => naturalOrder(b.packedOn, a.packedOn) || naturalOrder(b.order.orderNumber, a.order.orderNumber),
  );
}

/** One email is one customer. An order without one counts as a customer of its own. */
export function customerCount(recipients: readonly Recipient[]): number {
  return new Set(recipients.map(({ order }) => order.customerEmail.toLowerCase() || order.id)).size;
}
