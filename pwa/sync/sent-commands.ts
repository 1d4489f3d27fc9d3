import { RECENT_DAYS, type Page } from '#shared-types/sync/protocol.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import type { OutboxEntry } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/*
 * No earlier log opens in a shop that was rebuilt from an owner's tablet, and a packer's tablet holds too little to
 * rebuild it from. So a tablet keeps what packers did on it, to send again. Call these within the pull's transaction.
 */

export async function keepSent(
  db: TabletDb,
  entries: OutboxEntry[],
  { cursor, rebuiltFrom, at }: Page,
): Promise<void> {
  const packers = entries.filter(({ envelope }) => envelope.author?.role === 'packer');
  if (packers.length > 0)
    await db.sent.bulkPut(
      packers.map(({ seq, envelope }) => ({ seq, envelope, version: cursor.version, rebuiltFrom, at })),
    );
}

/** Queues those that a rebuilt shop lacks, in their old places, and forgets those that have grown old. */
export async function reviewSent(db: TabletDb, { rebuiltFrom, at }: Page): Promise<void> {
  const oldest = new Date(Date.parse(at) - RECENT_DAYS * DAY_MS).toISOString();
  const earlier = await db.sent.where('rebuiltFrom').below(rebuiltFrom).toArray();
  const lost = earlier.filter(({ version }) => version > rebuiltFrom);
  if (lost.length > 0) await db.outbox.bulkPut(lost.map(({ seq, envelope }) => ({ seq, envelope })));
  const old = [...earlier.map(({ seq }) => seq), ...(await db.sent.where('at').below(oldest).primaryKeys())];
  if (old.length > 0) await db.sent.bulkDelete(old);
}
