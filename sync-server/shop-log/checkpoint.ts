import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { SyncState } from '../data/sync-state.ts';
import { seal, unseal, type ShopSecret } from './seal.ts';

/** Tablets keep it, so it only ever gains optional fields. */
const checkpointSchema = z.object({
  deviceId: z.string(),
  version: z.int(),
  token: z.string(),
  /** If this has no receipt once the log is back, the log's end is missing. */
  lastLoggedId: z.uuid().nullable(),
  /** The server was itself waiting for work, so this log cannot vouch for the whole shop. */
  wasRecovering: z.boolean(),
});
export type Checkpoint = z.infer<typeof checkpointSchema> & { id: string };

export function checkpointFor(deviceId: string, state: SyncState): string {
  const { version, token, lastLoggedId, recovery } = state;
  const checkpoint = { deviceId, version, token, lastLoggedId, wasRecovering: recovery !== null };
  return seal('checkpoint', state, JSON.stringify(checkpoint));
}

export function openCheckpoint(secret: ShopSecret, sealed: string): Checkpoint | undefined {
  const checkpoint = checkpointSchema.safeParse(unseal('checkpoint', secret, sealed)).data;
  return checkpoint && { ...checkpoint, id: idOfCheckpoint(sealed) };
}

export function idOfCheckpoint(sealed: string): string {
  return createHash('sha256').update(sealed).digest('hex');
}
