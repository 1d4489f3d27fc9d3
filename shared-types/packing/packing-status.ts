import { TRASH, type Address, type StoreDetails } from '../store/store-order.ts';
import { capitalised } from '../values/words.ts';

const CALLED_OFF = new Map([
  ['cancelled', 'cancelled'],
  ['refunded', 'refunded'],
  [TRASH, 'deleted'],
]);

const UNPAID = ['pending', 'on-hold', 'failed', 'checkout-draft'];
const SENT = ['completed', 'shipped', 'delivered'];

/** What the store did to an order that must not be sent, as a word for a sentence. */
export function calledOffAs(status: string): string | undefined {
  return CALLED_OFF.get(status);
}

export function isUnpaid(status: string): boolean {
  return UNPAID.includes(status);
}

export function isSent(status: string): boolean {
  return SENT.includes(status);
}

/** Paid for and not yet sent. A store's own statuses count, so that no order is overlooked. */
export function isDueForPacking(status: string, completedStatuses: readonly string[]): boolean {
  return (
    !CALLED_OFF.has(status) && !isUnpaid(status) && !isSent(status) && !completedStatuses.includes(status)
  );
}

/** A store may send a shipping address that holds only a name or a country. */
export function shipToOf({ shipping, billing }: StoreDetails): Address {
  return shipping?.address1 ? shipping : billing;
}

export function statusLabel(status: string): string {
  return capitalised(status.replace(/[-_]/g, ' '));
}
