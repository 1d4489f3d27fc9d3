import { CLOCK_TOLERANCE_MS } from '#shared-types/sync/protocol.ts';
import type { Meta } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/* A tablet goes by the server's clock, since expiry and the dates on orders depend on it. */

type Clock = Pick<Meta, 'clockOffsetMs' | 'syncedAt'>;

/** Tablets pull every few seconds. A pull that brings nothing is written down only this often. */
const SYNCED_AT_PRECISION_MS = 60_000;

/** The device's clock was put back after the last sync, so all that is known is that it is later than that. */
export function hasClockGoneBack({ clockOffsetMs, syncedAt }: Clock, deviceTime: Date): boolean {
  return (
    syncedAt !== null && deviceTime.getTime() + clockOffsetMs < Date.parse(syncedAt) - CLOCK_TOLERANCE_MS
  );
}

export function correctedTime(clock: Clock, deviceTime: Date): Date {
  return clock.syncedAt !== null && hasClockGoneBack(clock, deviceTime)
    ? new Date(clock.syncedAt)
    : new Date(deviceTime.getTime() + clock.clockOffsetMs);
}

interface Exchange {
  sentAt: Date;
  serverAt: string;
  arrivedAt: Date;
}

/** The server read its clock at some moment between the request and the reply. An offset that fits that is kept. */
export async function noteClock(
  db: TabletDb,
  known: Clock,
  { sentAt, serverAt, arrivedAt }: Exchange,
): Promise<void> {
  const largest = Date.parse(serverAt) - sentAt.getTime();
  const smallest = Date.parse(serverAt) - arrivedAt.getTime();
  const fits = (offset: number): boolean =>
    offset >= smallest - CLOCK_TOLERANCE_MS && offset <= largest + CLOCK_TOLERANCE_MS;
  const clockOffsetMs = [0, known.clockOffsetMs].find(fits) ?? largest;
  if (clockOffsetMs !== known.clockOffsetMs) await db.updateMeta(() => ({ clockOffsetMs }));
}

export async function noteSynced(db: TabletDb, known: Clock, syncedAt: string): Promise<void> {
  if (
    known.syncedAt === null ||
    Math.abs(Date.parse(syncedAt) - Date.parse(known.syncedAt)) >= SYNCED_AT_PRECISION_MS
  )
    await db.updateMeta(() => ({ syncedAt }));
}
