import { createRxDatabase } from 'rxdb';
import { replicateRxCollection } from 'rxdb/plugins/replication';
import { getRxStorageDexie } from 'rxdb/plugins/storage-dexie';
import type { Cursor } from '#shared-types/sync/protocol.ts';
import { fetchPage, PAGE_ROWS } from '../fetch-page.ts';

/** One collection with no index, no validation and no push: the least that RxDB can be asked to do. */
async function pullAll() {
  const db = await createRxDatabase({ name: 'peer', storage: getRxStorageDexie(), multiInstance: false });
  const properties = { id: { type: 'string', maxLength: 200 }, row: { type: 'object' } };
  const { rows } = await db.addCollections({
    rows: { schema: { version: 0, primaryKey: 'id', type: 'object', properties } },
  });
  let count = 0;
  async function handler(cursor: unknown) {
    const page = await fetchPage((cursor as Cursor | undefined) ?? null);
    const documents = Object.entries(page.rows).flatMap(([table, each]) =>
      each.map((row) => ({ id: `${table}/${row.id}`, row, _deleted: false })),
    );
    count += documents.length;
    return { documents, checkpoint: page.cursor };
  }
  const replication = replicateRxCollection({
    collection: rows,
    replicationIdentifier: 'pull',
    live: false,
    waitForLeadership: false,
    pull: { batchSize: PAGE_ROWS, handler },
  });
  await replication.awaitInitialReplication();
  return count;
}

Object.assign(window, { pullAll });
