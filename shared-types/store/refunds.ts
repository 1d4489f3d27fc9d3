import { formatMoney } from '../values/money.ts';

/* A packer is told that an order was refunded, and never by how much. */

/** What a packer's copy of an order has in place of any refund. */
export const SOME_REFUND = 1;

const WITHOUT_AMOUNT = 'money was refunded';

/** A packer's copy has no currency. */
export function describeRefund(cents: number, currency: string): string {
  return currency === '' ? WITHOUT_AMOUNT : `${formatMoney(cents, currency)} was refunded`;
}

/** A message about an order's changes, as a packer reads it. Each change follows a colon or a semicolon. */
export function withoutAmounts(message: string): string {
  return message.replace(/([:;] )[^:;]* was refunded/g, `$1${WITHOUT_AMOUNT}`);
}
