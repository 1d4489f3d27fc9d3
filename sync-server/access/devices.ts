import type { Knex } from 'knex';
import type { z } from 'zod';
import type { ListedDevice } from '#shared-types/access/access.ts';
import type { pullRequest } from '#shared-types/sync/protocol.ts';
import type { Services } from '../services.ts';
import { revokedIds } from './revocations.ts';

export interface Device {
  id: string;
  name: string;
  createdAt: string;
  lastSyncAt: string | null;
  /** The device is known to hold every change up to this version. */
  pulledVersion: number | null;
}

/** Tablets pull every few seconds. A pull that tells nothing new is written down only this often. */
const LAST_SYNC_PRECISION_MS = 60_000;

/** For a pull that has reached its last page. */
export async function notePull(
  { db, clock }: Services,
  device: Device,
  request: z.output<typeof pullRequest>,
): Promise<void> {
  const name = request.deviceName ?? device.name;
  // What the tablet says it has, not what the reply holds: the reply may never arrive.
  const pulledVersion = request.receiptsAfter;
  // A cleared device is told that its work up to `lastSyncAt` is safe, so that moves only once all its work is sent.
  const isDue =
    device.lastSyncAt === null ||
    (request.isAllSent && clock().getTime() - Date.parse(device.lastSyncAt) >= LAST_SYNC_PRECISION_MS);
  if (!isDue && name === device.name && pulledVersion === device.pulledVersion) return;
  await db('devices')
    .where({ id: device.id })
    .update({ name, pulledVersion, ...((isDue || request.isAllSent) && { lastSyncAt: clock() }) });
}

/** Working devices first, by their last sync. */
export function listDevices(db: Knex, thisDeviceId: string): Promise<ListedDevice[]> {
  const status = db.raw(
    `case
      when id in ? then 'revoked'
      when exists (select from sessions where "deviceId" = devices.id and "endedAt" is null) then 'signed-in'
      else 'signed-out' end as status`,
    [revokedIds(db)],
  );
  return db('devices')
    .select<ListedDevice[]>(
      'id',
      'name',
      status,
      'createdAt',
      'lastSyncAt',
      db.raw('id = ? as "isThisDevice"', [thisDeviceId]),
    )
    .orderByRaw('"isThisDevice" desc, id in ?, "lastSyncAt" desc nulls last, name', [revokedIds(db)]);
}
