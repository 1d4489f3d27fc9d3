import { SYNCED_TABLES, type TableName } from '#shared-types/commands/tables.ts';
import { isComplete, SCHEMA_VERSION, type Page } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { keepSent, reviewSent } from './sent-commands.ts';
import { isLogWhole, saveEntries } from './shop-log.ts';
import { storeTable, type TableChanges } from './storage/store-table.ts';
import type { TabletDb } from './storage/tablet-db.ts';
import { pullsFromZero } from './sync-position.ts';

/** Stores pulled pages with their cursor, in one transaction. False if the tablet has moved on from `revision`. */
export function applyPages(db: TabletDb, revision: number, pages: Page[]): Promise<boolean> {
  return db.transaction('rw', db.tables, async () => {
    const meta = await db.readMeta();
    const last = pages.at(-1);
    if (meta.revision !== revision || !last) return false;

    const isFromZero = pullsFromZero(meta);
    const at = isFromZero || pages[0]?.isFirst ? undefined : meta;
    if (!at) await db.clearConfirmed();
    const dropped = await Promise.all(
      SYNCED_TABLES.map((table) => [table, changesIn(pages, table)] as const)
        .filter(([, changes]) => changes.size > 0)
        .map(([table, changes]) => storeTable(db, table, changes, { at, revision: revision + 1 })),
    );
    if (dropped.includes(true)) await db.updateMeta(() => ({ generation: newId() }));

    // A file added since the restore may have been marked as stored because the old rows listed it.
    if (isFromZero) await db.uploads.where({ state: 'stored' }).modify({ state: 'waiting' });
    const storedHashes = pages.flatMap(({ rows }) => rows.storedFiles ?? []).map(({ id }) => id);
    if (storedHashes.length > 0)
      await db.uploads.where('hash').anyOf(storedHashes).modify({ state: 'stored', storedAt: last.at });

    const { shopId, person, cursor, recovery, devicesInUse, unconfirmedIds } = last;
    const logs = await saveEntries(db, meta.logs, pages, isFromZero);
    // The confirmed rows may now be a restored server's, which lack the effect of whatever is still to be sent.
    if (meta.cursor === null) await db.outbox.toCollection().modify({ isResent: false });
    await confirmCommands(db, last, isLogWhole({ logs, cursor }));
    await reviewSent(db, last);

    await db.updateMeta(() => ({
      revision: revision + 1,
      schema: SCHEMA_VERSION,
      shopId,
      person,
      hasPackersRows: person.role === 'packer',
      isReady: isComplete(cursor),
      cursor,
      logs,
      recovery,
      ...(isComplete(cursor) && {
        receiptsAfter: cursor.version,
        syncedAt: last.at,
        devicesInUse,
        unconfirmedIds,
      }),
    }));
    return true;
  });
}

function changesIn(pages: Page[], table: TableName): TableChanges {
  const changes: TableChanges = new Map();
  for (const { rows, dropped } of pages) {
    for (const id of dropped[table] ?? []) changes.set(id, null);
    for (const row of rows[table] ?? []) changes.set(row.id, row);
  }
  return changes;
}

/** The only code that removes from the outbox. A command goes once the rows hold its effect and the log holds it. */
async function confirmCommands(db: TabletDb, page: Page, isLogged: boolean): Promise<void> {
  const { receipts } = page;
  if (receipts.length === 0 && !isLogged) return;
  const received = new Set(receipts);
  const confirmed = (await db.outbox.toArray()).filter(
    ({ envelope, isResent }) => isResent || received.has(envelope.id),
  );
  if (confirmed.length === 0) return;
  if (isLogged) {
    await keepSent(db, confirmed, page);
    await db.outbox.bulkDelete(confirmed.map(({ seq }) => seq));
  } else await db.outbox.bulkPut(confirmed.map((entry) => ({ ...entry, isResent: true })));
}
