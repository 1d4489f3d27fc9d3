import { isSame } from '../commands/edit.ts';
import { formatMoney } from '../values/money.ts';
import { calledOffAs } from './packing-status.ts';
import type { StoreDetails, StoreLine } from './store-order.ts';

/** What the store did to an order that whoever packed it must hear of. `before` is null on its first arrival. */
export function changesThatMatter(before: StoreDetails | null, after: StoreDetails): string[] {
  const newStatus = after.status === before?.status ? '' : after.status;
  const calledOff = calledOffAs(newStatus);
  const refund = after.refundedCents - (before?.refundedCents ?? 0);
  // Removing personal data empties an address, which is no move.
  const hasMoved = before?.shipping && after.shipping?.address1 && !isSame(before.shipping, after.shipping);
  return [
    calledOff && `it was ${calledOff}`,
    newStatus === 'failed' && 'its payment failed',
    refund > 0 && after.status !== 'refunded' && `${formatMoney(refund, after.currency)} was refunded`,
    before && !areSameGoods(before.lines, after.lines) && 'its items were edited',
    hasMoved && 'its shipping address was edited',
  ].filter((change): change is string => Boolean(change));
}

/** A SKU follows the product rather than the order, and plugins add attributes of their own. */
function areSameGoods(before: StoreLine[], after: StoreLine[]): boolean {
  const byId = new Map(after.map((line) => [line.id, line]));
  return (
    before.length === after.length &&
    before.every(({ id, name, quantity, attributes }) => {
      const line = byId.get(id);
      return (
        line?.name === name &&
        line.quantity === quantity &&
        attributes.every((attribute) => line.attributes.includes(attribute))
      );
    })
  );
}
