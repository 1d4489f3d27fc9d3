import { TABLE_NAMES, type Row } from '#shared-types/commands/tables.ts';
import { isComplete, type Page } from '#shared-types/sync/protocol.ts';
import { writeRows } from './blocks/write-rows.ts';
import type { TabletDb } from './tablet-db.ts';

const JOURNAL_DAYS = 90;

/** Stores pulled pages with their cursor, in one transaction. False if the tablet has moved on from `revision`. */
export function applyPages(db: TabletDb, revision: number, pages: Page[]): Promise<boolean> {
  return db.transaction('rw', db.tables, async () => {
    const meta = await db.readMeta();
    const last = pages.at(-1);
    if (meta.revision !== revision || !last) return false;

    const isFromZero = meta.cursor === null;
    if (isFromZero) await db.clearConfirmed();
    await Promise.all(
      TABLE_NAMES.map(async (table) => {
        const rows = pages.flatMap((page): Row[] => page.rows[table] ?? []);
        if (rows.length === 0) return;
        const stored = isFromZero ? [] : await db.confirmed.directory(table, meta);
        await writeRows(db, table, rows, { stored, revision: revision + 1 });
      }),
    );

    // A file added since the restore was heard of may have been taken as stored on the word of the old rows.
    if (isFromZero) await db.uploads.where({ state: 'stored' }).modify({ state: 'waiting' });
    const storedHashes = pages.flatMap(({ rows }) => rows.storedFiles ?? []).map(({ id }) => id);
    if (storedHashes.length > 0)
      await db.uploads.where('hash').anyOf(storedHashes).modify({ state: 'stored', storedAt: last.at });
    if (last.receipts.length > 0) await moveToJournal(db, last);
    // The confirmed rows are now the restored server's, which lack the effect of whatever is still to be sent.
    if (isFromZero) await db.outbox.toCollection().modify({ isResent: false });

    const completion = isComplete(last.cursor) ? { isReady: true, receiptsAfter: last.cursor.version } : {};
    await db.updateMeta(() => ({ revision: revision + 1, cursor: last.cursor, ...completion }));
    return true;
  });
}

/** The only way out of the outbox: together with the rows that hold the command's effect. */
async function moveToJournal(db: TabletDb, { receipts, at }: Page): Promise<void> {
  const received = new Set(receipts);
  const confirmed = (await db.outbox.toArray()).filter(({ envelope }) => received.has(envelope.id));
  await db.outbox.bulkDelete(confirmed.map(({ seq }) => seq));
  await db.journal.bulkPut(
    confirmed.filter(({ seq }) => seq > 0).map(({ seq, envelope }) => ({ seq, envelope, confirmedAt: at })),
  );

  const oldest = new Date(Date.parse(at) - JOURNAL_DAYS * 86_400_000).toISOString();
  if ((await db.journal.where('confirmedAt').below(oldest).delete()) === 0) return;
  const stored = await db.uploads.where({ state: 'stored' }).toArray();
  const expired = stored.filter(({ storedAt = at }) => storedAt < oldest).map(({ hash }) => hash);
  await db.uploads.bulkDelete(expired);
  await db.files.bulkDelete(expired);
}
