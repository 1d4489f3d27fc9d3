import type { Knex } from 'knex';
import type { DeviceInUse } from '#shared-types/sync/protocol.ts';

const WEEK_MS = 7 * 86_400_000;

/** Those that synced in the week before a moment, and so may hold work that a backup of that moment lacks. */
export function devicesInUse(db: Knex, at: string): Promise<DeviceInUse[]> {
  return db('devices')
    .whereNull('revokedAt')
    .where('lastSyncAt', '>', new Date(Date.parse(at) - WEEK_MS))
    .orderBy(['name', 'id'])
    .select<DeviceInUse[]>('id', 'name');
}
