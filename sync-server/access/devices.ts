import type { z } from 'zod';
import { isComplete, type PullReply, type pullRequest } from '#shared-types/sync/protocol.ts';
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

export async function notePull(
  { db, clock }: Services,
  device: Device,
  request: z.output<typeof pullRequest>,
  reply: PullReply,
): Promise<void> {
  if (reply.type === 'forked' || !isComplete(reply.cursor)) return;
  const name = request.deviceName ?? device.name;
  // What the tablet says it has, not what this reply holds: the reply may never arrive.
  const pulledVersion = request.receiptsAfter;
  const isRecent =
    device.lastSyncAt !== null && clock().getTime() - Date.parse(device.lastSyncAt) < LAST_SYNC_PRECISION_MS;
  if (isRecent && name === device.name && pulledVersion === device.pulledVersion) return;
  await db('devices').where({ id: device.id }).update({ name, pulledVersion, lastSyncAt: clock() });
}
