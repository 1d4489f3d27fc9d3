import type { Knex } from 'knex';
import type { Context } from 'koa';
import { isLive } from '#shared-types/commands/row-source.ts';
import { followOrder, ordersWithNumber } from '#shared-types/orders/find-order.ts';
import { isSameEmail, numberKeyOf, type Order } from '#shared-types/orders/order.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { databaseSource, selectRows } from '../data/rows.ts';
import { createLimit } from '../http/limits.ts';
import { CannotVerify, reliableResults } from './cannot-verify.ts';
import type { LookupContext } from './lookup-context.ts';
import { presentOrder } from './present-order.ts';

/** Different numbers that were asked for without their order's email. */
export const ORDER_LOOKUP_LIMIT = { name: 'order-lookup', attempts: 20, minutes: 60, noun: 'order lookups' };
/** Apart from the numbers, so that a customer who knows the email is not held up by a neighbour who does not. */
const WRONG_EMAIL_LIMIT = { ...ORDER_LOOKUP_LIMIT, name: 'order-email' };

/** An order with nothing packed has no results. Throws a 429 at an address that is guessing. */
export type OrderLookup = (
  context: LookupContext,
  caller: Pick<Context, 'ip' | 'set'>,
  asked: { orderNumber: string; email: string },
) => Promise<VerificationResult[] | 'unknown-order' | 'proof-needed'>;

export function createOrderLookup(db: Knex): OrderLookup {
  const numbers = createLimit(db, ORDER_LOOKUP_LIMIT);
  const wrongEmails = createLimit(db, WRONG_EMAIL_LIMIT);
  return async (context, caller, { orderNumber, email }) => {
    const orders = await ordersWithNumber(databaseSource(db), orderNumber);
    const proven = orders.filter((order) => hasEmail(order, email));
    if (proven.length > 0) {
      await wrongEmails.admit(caller);
      const results = [];
      for (const order of proven) results.push(...(await presentOrder(context, order, { isProven: true })));
      return reliableResults(context, results);
    }
    const [numberKey, emailKey] = [numberKeyOf(orderNumber), email.trim().toLowerCase()];
    if (emailKey !== '') await wrongEmails.count(caller, JSON.stringify([numberKey, emailKey]));
    await numbers.count(caller, numberKey);
    const needsProof = context.settings.orderLookupNeedsProof || orders.length > 1;
    if (orders[0] && !needsProof)
      return reliableResults(context, await presentOrder(context, orders[0], { isProven: false }));
    if (context.isIncomplete) throw new CannotVerify();
    return needsProof ? 'proof-needed' : 'unknown-order';
  };
}

function hasEmail({ customerEmail, store }: Order, email: string): boolean {
  return (
    email.trim() !== '' && [customerEmail, store?.billing.email ?? ''].some((own) => isSameEmail(own, email))
  );
}

/** A token cannot be guessed, so it is proof, and needs no limit. */
export async function lookUpSlip(
  context: LookupContext,
  token: string,
): Promise<VerificationResult[] | undefined> {
  const [printed] = await selectRows(context.db, 'orders').where('slipToken', token);
  const order = printed && (await followOrder(databaseSource(context.db), printed.id));
  if (order && isLive(order))
    return reliableResults(context, await presentOrder(context, order, { isProven: true }));
  if (context.isIncomplete) throw new CannotVerify();
  return undefined;
}
