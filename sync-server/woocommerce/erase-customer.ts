import type { Knex } from 'knex';
import { forgetCustomer, withoutPersonalData } from '#shared-types/orders/forget-customer.ts';
import type { RowHistory } from '../store/history.ts';
import { selectForEach } from '../store/rows.ts';
import type { Receipt, Writer } from '../store/writer.ts';

/** Removes an order's personal data from all that the server keeps: the order, those merged into it, the bell and history. */
export async function eraseCustomer(writer: Writer, id: string): Promise<void> {
  const justMerged = [...writer.rows.written('orders').values()].filter((order) => order.mergedInto === id);
  const orderIds = await withOrdersMergedInto(writer.trx, [id, ...justMerged.map((order) => order.id)]);
  // Only a command about one of these orders can have changed them, or have put their details under the bell.
  const stored = await selectForEach<Pick<Receipt, 'id' | 'changes'>>(
    writer.trx,
    orderIds,
    writer.trx('receipts').select('id', 'changes').whereRaw('"subjectId" = wanted.value'),
  );
  const attentionIds = stored
    .flatMap(({ changes }) => changes)
    .flatMap((change) => (change.table === 'attentionItems' ? change.id : []));
  const mergedIds = orderIds.filter((each) => each !== id);
  await writer.run(forgetCustomer, { id, mergedIds, attentionIds }, { phase: 'sync' });

  for (const receipt of stored) {
    const changes = JSON.stringify(receipt.changes.map(cleared));
    await writer.trx('receipts').where({ id: receipt.id }).update({ changes });
  }
  for (const receipt of writer.receipts)
    if (receipt.subjectId === id) receipt.changes = receipt.changes.map(cleared);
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
