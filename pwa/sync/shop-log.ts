import {
  LOG_DAYS,
  MAX_PUSH_BYTES,
  returnLogReply,
  SCHEMA_VERSION,
  type Page,
  type ReturnLogReply,
  type ReturnLogRequest,
} from '#shared-types/sync/protocol.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import { newId } from '#shared-types/values/random.ts';
import { firstThatFit, type BatchSize } from './batch-size.ts';
import { Rejected, type ServerLink } from './server-link.ts';
import type { Meta, StoredLog, StoredLogEntry } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/* The tablet's copy of the shop's sealed log. It can keep it and hand it back, but neither read nor change it. */

const ENTRIES_AT_ONCE = 500;

export function isLogWhole({ logs, cursor }: Pick<Meta, 'logs' | 'cursor'>): boolean {
  return cursor !== null && logs.at(-1)?.position === cursor.version;
}

/** Within the transaction that stores the pages' rows. Returns the logs that the tablet then holds. */
export async function saveEntries(
  db: TabletDb,
  held: StoredLog[],
  pages: Page[],
  isFromZero: boolean,
): Promise<StoredLog[]> {
  const { log, checkpoint, cursor, at } = pages.at(-1) as Page;
  const continued = isFromZero ? undefined : held.at(-1);
  const current = {
    id: continued?.id ?? newId(),
    // A first sync asks for no entries.
    position: Math.max(log.position, continued?.position ?? 0),
    version: cursor.version,
    checkpoint,
  };
  const entries = pages.flatMap((page) => page.log.entries);
  if (entries.length > 0) {
    await db.log.bulkPut(entries.map((entry) => ({ ...entry, logId: current.id })));
    await trim(db, at);
  }
  const older = held.filter((each) => each !== continued && each.position > 0);
  if (!isLogWhole({ logs: [current], cursor })) return [...older, current];
  for (const { id } of older) await db.log.where('[logId+version]').between([id, 0], [id, Infinity]).delete();
  return [current];
}

/** The files that were added here are kept as long as the commands that name them. */
async function trim(db: TabletDb, now: string): Promise<void> {
  if ((await db.log.where('expiresAt').below(now).delete()) === 0) return;
  const oldest = new Date(Date.parse(now) - LOG_DAYS * DAY_MS).toISOString();
  const stored = await db.uploads.where({ state: 'stored' }).toArray();
  const expired = stored.filter(({ storedAt = now }) => storedAt < oldest).map(({ hash }) => hash);
  await db.uploads.bulkDelete(expired);
  await db.files.bulkDelete(expired);
}

/** Offers the server each log, and sends what it wants of them. It needs no session. Returns the server's last word. */
export async function handBackLogs(
  db: TabletDb,
  link: ServerLink,
  size: BatchSize,
): Promise<ReturnLogReply | undefined> {
  const { logs, person, wasRevoked, disabled } = await db.readMeta();
  const sender = { personId: person?.id, wasShutOut: wasRevoked || disabled !== null };
  // The lost server may have applied one of these and shown it to customers. It is resent only after a sign-in.
  const unsentVerdict = await db.outbox
    .filter(({ envelope }) => /^(batches|recalls)\./.test(envelope.name))
    .first();
  let reply: ReturnLogReply | undefined;
  for (const log of logs) {
    const isAll = log === logs.at(-1) && !unsentVerdict;
    reply = await handBack(db, link, size, log, { ...sender, isAll }).catch((error: unknown) => {
      if (error instanceof Rejected && error.code === 'foreign_log') return undefined;
      throw error;
    });
  }
  return reply;
}

async function handBack(
  db: TabletDb,
  link: ServerLink,
  size: BatchSize,
  { id, checkpoint }: StoredLog,
  about: Pick<ReturnLogRequest, 'isAll' | 'personId' | 'wasShutOut'>,
): Promise<ReturnLogReply> {
  function send(part?: ReturnLogRequest['part'], timeoutMs?: number): Promise<ReturnLogReply> {
    const json: ReturnLogRequest = { schema: SCHEMA_VERSION, checkpoint, ...about, part };
    return link.call('/api/sync/log', returnLogReply, { json, timeoutMs });
  }
  async function sendPart(from: number): Promise<ReturnLogReply> {
    const found = await db.log
      .where('[logId+version]')
      .between([id, from + 1], [id, Infinity])
      .limit(ENTRIES_AT_ONCE)
      .toArray();
    const { batch, bytes } = firstThatFit(found, size.of(MAX_PUSH_BYTES), ({ sealed }) => sealed.length);
    const isLast = batch.length === found.length && found.length < ENTRIES_AT_ONCE;
    const to = isLast ? null : (batch.at(-1) as StoredLogEntry).version;
    const part = { from, to, entries: batch.map(({ sealed }) => sealed) };
    try {
      return await size.measure(
        () => send(part, size.timeoutFor(bytes, MAX_PUSH_BYTES)),
        () => !isLast,
      );
    } catch (error) {
      if (batch.length > 1 && size.shrinksAfter(error)) return { next: from };
      throw error;
    }
  }
  let reply = await send();
  while (reply.next !== null) reply = await sendPart(reply.next);
  return reply;
}
