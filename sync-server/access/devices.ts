import type { Knex } from 'knex';
import type { z } from 'zod';
import type { ListedDevice } from '#shared-types/access/access.ts';
import type { pullRequest } from '#shared-types/sync/protocol.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import type { Services } from '../services.ts';

export interface Device {
  id: string;
  name: string;
  createdAt: string;
  lastSyncAt: string | null;
  /** The device is known to hold every change up to this version. */
  pulledVersion: number | null;
  revokedAt: string | null;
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
  const status = db.raw(`case
    when "revokedAt" is not null then 'revoked'
    when exists (select from sessions where "deviceId" = devices.id and "endedAt" is null) then 'signed-in'
    else 'signed-out' end as status`);
  return db('devices')
    .select<ListedDevice[]>(
      'id',
      'name',
      status,
      'createdAt',
      'lastSyncAt',
      db.raw('id = ? as "isThisDevice"', [thisDeviceId]),
    )
    .orderByRaw('"isThisDevice" desc, "revokedAt" is not null, "lastSyncAt" desc nulls last, name');
}

/** Its sessions stay, so that the device is told why it is turned away, and drops the shop's data. */
export async function revokeDevice(
  { db, clock }: Services,
  id: string,
): Promise<{ id: string; revokedAt: string } | undefined> {
  if (!isStorable(id)) return undefined;
  const [revoked] = await db<Device>('devices')
    .where({ id })
    .update({ revokedAt: db.raw('coalesce("revokedAt", ?)', [clock()]) })
    .returning<{ id: string; revokedAt: string }[]>(['id', 'revokedAt']);
  return revoked;
}
