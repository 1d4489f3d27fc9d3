import type { Knex } from 'knex';
import { addDays } from '#shared-types/values/calendar-date.ts';
import { isOpen, OPEN_STATES } from '#shared-types/write-back/write-back.ts';
import type { Writer } from '../../data/writer.ts';

/* Which orders the server is to look at, and when. It stays on the server, and a sweep reads nothing else. */

const QUEUE = 'writeBackQueue';
export const STATE = `"writeBack"->>'state'`;

/** Long enough for an Undo to arrive, and for the store to finish a write whose reply was lost. */
const WAIT_MS = 60_000;
/** A new product link can finish an order that nobody touches. One older than this is left as it is. */
const RECENT_DAYS = 30;

export interface Entry {
  orderId: string;
  /** New at each change to the order, so that work which began before the change can tell. */
  token: string;
  failures: number;
}

const afterWait = (now: Date): Date => new Date(now.getTime() + WAIT_MS);

/** Runs before each commit: the minute starts again for every order that the commit changed. */
export async function queueChanges(writer: Writer): Promise<void> {
  const { rows, stored, trx } = writer;
  const changed = new Set([...rows.written('allocations').values()].map(({ orderId }) => orderId));
  for (const { subjectTable, subjectId } of rows.written('attentionItems').values())
    if (subjectTable === 'orders' && subjectId !== null) changed.add(subjectId);
  for (const { id, writeBack } of rows.written('orders').values())
    if (isOpen(writeBack) && !isOpen((await stored.get('orders', id))?.writeBack)) changed.add(id);

  const ids: string[] = [];
  for (const id of changed) if (isOpen((await rows.get('orders', id))?.writeBack)) ids.push(id);
  const now = new Date(writer.now);
  if (ids.length > 0) await queue(trx, trx.select(trx.raw('unnest(?::text[]) as id', [ids])), now);

  if (rows.written('productLinks').size + rows.written('peptides').size === 0) return;
  const unfinished = trx('orders')
    .select('id')
    .whereRaw(`${STATE} = 'packing' and store is not null`)
    .where('orderDate', '>=', addDays(writer.now.slice(0, 10), -RECENT_DAYS));
  await queue(trx, unfinished, now);
}

/** After a restore, which may have brought no queue. The minute lets the tablets' unsent work arrive first. */
export function queueOpenOrders(db: Knex, now: Date): Promise<void> {
  return queue(
    db,
    db('orders')
      .select('id')
      .whereRaw(`${STATE} = any(?)`, [[...OPEN_STATES]]),
    now,
  );
}

async function queue(db: Knex, orders: Knex.QueryBuilder, now: Date): Promise<void> {
  await db.raw(
    `insert into "${QUEUE}" ("orderId", "notBefore") select id, ?::timestamptz from ? as chosen
     on conflict ("orderId") do update set token = excluded.token, "notBefore" = excluded."notBefore", "retryAt" = null`,
    [afterWait(now), orders],
  );
}

/** No entry is offered while a restore awaits tablets: they may hold an Undo, or a recall. */
function unlessRecovering(db: Knex): Knex.QueryBuilder {
  return db(QUEUE).whereNotExists(db('syncState').whereNotNull('recovery'));
}

/** Those that have failed least come first, so that one which the store always refuses holds up no other. */
export function dueEntries(db: Knex, now: Date, limit: number): Promise<Entry[]> {
  return unlessRecovering(db)
    .select('orderId', 'token', 'failures')
    .whereRaw('greatest("notBefore", "retryAt") <= ?', [now])
    .orderBy(['failures', 'notBefore', 'orderId'])
    .limit(limit) as Promise<Entry[]>;
}

/**
 * Leaves the order alone for a minute. False if it has changed since `entry` was read. Called before each write too,
 * so that if this server dies in the middle of one, the next does not look for it while the store is still at work.
 */
export async function putOff(db: Knex, { orderId, token }: Entry, now: Date): Promise<boolean> {
  const count: unknown = await unlessRecovering(db)
    .where({ orderId, token })
    .update({ notBefore: afterWait(now) });
  return count === 1;
}

export async function noteFailure(db: Knex, entry: Entry, now: Date, retryAt: Date): Promise<void> {
  await db(QUEUE)
    .where({ orderId: entry.orderId })
    .update({ failures: entry.failures + 1, notBefore: afterWait(now), retryAt });
}

/** Something may have mended the cause. The minute after each failure still holds. */
export async function endBackOff(db: Knex): Promise<void> {
  await db(QUEUE).whereNotNull('retryAt').update({ retryAt: null });
}

/** An order that has changed meanwhile stays in the queue. */
export async function dropEntry(db: Knex, { orderId, token }: Entry): Promise<void> {
  await db(QUEUE).where({ orderId, token }).delete();
}
