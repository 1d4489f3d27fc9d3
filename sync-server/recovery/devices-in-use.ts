import type { Knex } from 'knex';
import type { DeviceInUse } from '#shared-types/sync/protocol.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import { revokedIds } from '../access/revocations.ts';

const WEEK_MS = 7 * DAY_MS;

/** Those that synced in the week before a moment, and so may hold work that a backup of that moment lacks. */
export function devicesInUse(db: Knex, at: string): Promise<DeviceInUse[]> {
  return db('devices')
    .whereNotIn('id', revokedIds(db))
    .where('lastSyncAt', '>', new Date(Date.parse(at) - WEEK_MS))
    .orderBy(['name', 'id'])
    .select<DeviceInUse[]>('id', 'name');
}
