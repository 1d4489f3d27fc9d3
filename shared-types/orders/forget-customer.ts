import { z } from 'zod';
import type { AttentionItem } from '../attention/attention-item.ts';
import { defineCommand } from '../commands/command.ts';
import { isSame } from '../commands/edit.ts';
import { isLive } from '../commands/row-source.ts';
import { rowId } from '../values/fields.ts';

/** The fields that say who a customer is: in an order, in the store's copy of it, and in a command about it. */
const PERSONAL_FIELDS = new Set([
  'customerName',
  'customerEmail',
  'billing',
  'shipping',
  'customerNote',
  'shipTo',
]);

/** A copy of any JSON value without those fields, however deep they lie. */
export function withoutPersonalData<Value>(value: Value): Value {
  return JSON.parse(
    JSON.stringify(value, (key, inner: unknown) => (PERSONAL_FIELDS.has(key) ? undefined : inner)),
  ) as Value;
}

/** Only the server runs it, when the store has removed an order's personal data. Vials and notes stay. */
export const forgetCustomer = defineCommand({
  name: 'orders.forgetCustomer',
  title: "Remove an order's personal data",
  input: z.object({ id: rowId, mergedIds: z.array(rowId), attentionIds: z.array(rowId) }),
  // It follows from the order's state, so it runs again after whatever a restore brings back.
  logged: 'never',
  async run(tx, { id, mergedIds, attentionIds }) {
    for (const orderId of [id, ...mergedIds]) {
      const order = await tx.get('orders', orderId);
      if (order)
        tx.put('orders', {
          ...order,
          customerName: '',
          customerEmail: '',
          packedFor: order.packedFor && { ...order.packedFor, shipTo: '' },
        });
    }
    for (const itemId of attentionIds) {
      const item = await tx.get('attentionItems', itemId);
      if (item) tx.put('attentionItems', withoutCustomer(item, tx.at));
    }
  },
});

function withoutCustomer(item: AttentionItem, now: string): AttentionItem {
  const fixes = withoutPersonalData(item.fixes);
  // A clash over a name or an email quotes both, as an item about a parcel can quote an address.
  const quotesCustomer =
    item.kind === 'conflict'
      ? !isSame(fixes, item.fixes)
      : item.kind === 'duplicate-order' && item.facts === null;
  if (quotesCustomer || (item.subjectTable === 'orders' && !isLive(item))) {
    const message = "The customer's details were removed in the store.";
    return { ...item, message, fixes: [], deletedAt: item.deletedAt ?? now };
  }
  const refusedCommand =
    item.refusedCommand && JSON.stringify(withoutPersonalData<unknown>(JSON.parse(item.refusedCommand)));
  return { ...item, fixes, refusedCommand };
}
