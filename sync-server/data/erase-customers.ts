import type { Knex } from 'knex';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { forgetCustomer, withoutPersonalData } from '#shared-types/orders/forget-customer.ts';
import { parcelItemId } from '#shared-types/packing/review-orders.ts';
import type { RowHistory } from './history.ts';
import { selectForEach } from './rows.ts';
import type { Receipt, Writer } from './writer.ts';

/** Runs before each commit, so that neither a late tablet nor a replayed log brings an erased customer back. */
export async function eraseCustomers(writer: Writer): Promise<void> {
  const ids = new Set<string>();
  for (const { name, subjectId } of writer.receipts) {
    const order =
      name.startsWith('orders.') && subjectId ? await followOrder(writer.rows, subjectId) : undefined;
    if (order?.store?.isErased) ids.add(order.id);
  }
  for (const id of ids) await eraseCustomer(writer, id);
}

/** Removes an order's personal data from the order, those merged into it, the bell and history. */
async function eraseCustomer(writer: Writer, id: string): Promise<void> {
  const justMerged = [...writer.rows.written('orders').values()].filter((order) => order.mergedInto === id);
  const orderIds = await withOrdersMergedInto(writer.trx, [id, ...justMerged.map((order) => order.id)]);
  // Only a command about one of these orders can have changed them, or have put their details under the bell.
  const stored = await selectForEach<Pick<Receipt, 'id' | 'changes'>>(
    writer.trx,
    orderIds,
    writer.trx('receipts').select('id', 'changes').whereRaw('"subjectId" = wanted.value'),
  );
  const gathered = (): Receipt[] =>
    writer.receipts.filter(({ subjectId }) => orderIds.includes(subjectId ?? ''));
  const attentionIds = [...stored, ...gathered()]
    .flatMap(({ changes }) => changes)
    .flatMap((change) => (change.table === 'attentionItems' ? change.id : []))
    .concat(orderIds.map(parcelItemId));
  const mergedIds = orderIds.filter((each) => each !== id);
  await writer.run(forgetCustomer, { id, mergedIds, attentionIds }, { phase: 'sync' });

  for (const receipt of stored) {
    const changes = JSON.stringify(receipt.changes.map(cleared));
    await writer.trx('receipts').where({ id: receipt.id }).update({ changes });
  }
  for (const receipt of gathered()) receipt.changes = receipt.changes.map(cleared);
}

function cleared(change: RowHistory): RowHistory {
  return change.table === 'attentionItems'
    ? { table: change.table, id: change.id }
    : withoutPersonalData(change);
}

async function withOrdersMergedInto(db: Knex, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const query = db('orders').select('id').whereRaw('"mergedInto" = wanted.value');
  const merged = await selectForEach<{ id: string }>(db, ids, query);
  return [
    ...ids,
    ...(await withOrdersMergedInto(
      db,
      merged.map(({ id }) => id),
    )),
  ];
}
