import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order } from '#shared-types/orders/order.ts';
import type { Tablet } from './tablet-context.ts';

/** The order that a packing slip leads to, even a deleted one. A slip that was printed before a merge still does. */
export async function orderOfSlip({ view }: Tablet, token: string): Promise<Order | undefined> {
  const { rows, tombstones } = (await view.loadPart('orders', { slipToken: [token] })).table;
  const found = [...rows, ...tombstones].find(({ slipToken }) => slipToken === token);
  return found && view.read((source) => followOrder(source, found.id));
}
