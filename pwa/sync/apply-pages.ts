import { TABLE_NAMES, type Row } from '#shared-types/commands/tables.ts';
import { isComplete, type Page } from '#shared-types/sync/protocol.ts';
import type { Revision, TabletDb } from './tablet-db.ts';

const JOURNAL_DAYS = 90;
const REVISIONS_KEPT = 100;
const MAX_LISTED_IDS = 5000;
/** Rows are cloned as they are handed to IndexedDB, and this many take well under a frame or two. */
const WRITE_CHUNK = 500;

/** Stores pulled pages with their cursor, in one transaction. False if the tablet has moved on from `revision`. */
export function applyPages(db: TabletDb, revision: number, pages: Page[]): Promise<boolean> {
  return db.transaction('rw', db.tables, async () => {
    const meta = await db.readMeta();
    const last = pages.at(-1);
    if (meta.revision !== revision || !last) return false;

    const isFromZero = meta.cursor === null;
    if (isFromZero) await db.clearConfirmed();
    const ids = await putRows(db, pages);
    if (!isFromZero) await db.revisions.put({ revision: revision + 1, ids });
    await db.revisions
      .where('revision')
      .below(revision - REVISIONS_KEPT)
      .delete();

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

async function putRows(db: TabletDb, pages: Page[]): Promise<Revision['ids']> {
  const ids: Revision['ids'] = {};
  for (const name of TABLE_NAMES) {
    const rows = pages.flatMap((page): Row[] => page.rows[name] ?? []);
    for (let start = 0; start < rows.length; start += WRITE_CHUNK)
      await db.confirmed(name).bulkPut(rows.slice(start, start + WRITE_CHUNK));
    if (rows.length > 0) ids[name] = rows.length > MAX_LISTED_IDS ? null : rows.map(({ id }) => id);
  }
  return ids;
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
