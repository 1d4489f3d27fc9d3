import { calledOffAs, isSent } from '#shared-types/packing/packing-status.ts';
import type { StoreDetails } from '#shared-types/store/store-order.ts';
import type { StoreClient } from '../client/store-client.ts';
import { fieldsOf, listOf, numberOf } from './read-order.ts';

type RefundedByLine = Map<number, number | undefined>;

export function hasRefunds(rawOrder: unknown): boolean {
  return listOf(fieldsOf(rawOrder).refunds).length > 0;
}

/**
 * Adds how much of each line was refunded. An order keeps its first quantities and lists only its refunds' totals, so
 * this takes a request of its own, which is made only where the answer is new and can matter to a parcel.
 */
export async function withRefunds(
  client: StoreClient,
  details: StoreDetails,
  known: StoreDetails | undefined,
): Promise<StoreDetails> {
  const before: RefundedByLine = new Map(known?.lines.map(({ id, refunded }) => [id, refunded]));
  const isUnread = details.lines.some(({ id }) => before.get(id) === undefined);
  const hasNewRefund = known !== undefined && known.refundedCents !== details.refundedCents;
  const mayHaveChanged = isUnread || known?.modifiedAt !== details.modifiedAt;
  const isWanted =
    !calledOffAs(details.status) && (hasNewRefund || (mayHaveChanged && !isSent(details.status)));
  const refunded = isWanted ? refundedByLine(details, await client.refunds(details.id)) : before;
  return {
    ...details,
    lines: details.lines.map((line) =>
      refunded.get(line.id) === undefined ? line : { ...line, refunded: refunded.get(line.id) },
    ),
  };
}

function refundedByLine({ lines }: StoreDetails, refunds: unknown[]): RefundedByLine {
  const refunded = new Map(lines.map(({ id }) => [id, 0]));
  for (const item of refunds.flatMap((refund) => listOf(fieldsOf(refund).line_items))) {
    const id = numberOf(listOf(item.meta_data).find(({ key }) => key === '_refunded_item_id')?.value);
    const line = lines.find((each) => each.id === id);
    // A refund's quantities are negative.
    const sum = (refunded.get(id) ?? 0) + (Math.abs(numberOf(item.quantity)) || 0);
    if (line) refunded.set(id, Math.min(sum, Math.max(0, line.quantity)));
  }
  return refunded;
}
