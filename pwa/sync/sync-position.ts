import { SCHEMA_VERSION, type SyncPosition } from '#shared-types/sync/protocol.ts';
import type { Meta } from './storage/stored-records.ts';

/** Rows of another schema are pulled afresh, as after a restore. They stay in use until the new ones are whole. */
export function pullsFromZero({ cursor, schema }: Meta): boolean {
  return cursor === null || schema !== SCHEMA_VERSION;
}

export function syncPositionOf(meta: Meta): SyncPosition {
  const { shopId, cursor, logs } = meta;
  return {
    schema: SCHEMA_VERSION,
    shopId,
    cursor: cursor && pullsFromZero(meta) ? { ...cursor, position: 0 } : cursor,
    logs: (cursor ? logs.slice(-1) : logs).map(({ checkpoint, version }) => ({ checkpoint, version })),
  };
}
