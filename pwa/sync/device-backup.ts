import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import {
  ARCHIVE_FORMAT,
  DEVICE_FILES,
  type Chunk,
  type DeviceHeader,
} from '#shared-types/backups/archive-format.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { toBase64 } from './base64.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/** The server's rows as this tablet holds them, with its files, as an archive that `restore` accepts. Unsent work stays in the outbox. */
export async function saveDeviceBackup(db: TabletDb, now: Date): Promise<Blob> {
  const checksum = sha256.create();
  // Blobs, which the browser can move out of memory.
  const lines: Blob[] = [];
  function write(entry: DeviceHeader | Chunk): void {
    const line = new TextEncoder().encode(`${JSON.stringify(entry)}\n`);
    checksum.update(line);
    lines.push(new Blob([line]));
  }

  await db.transaction('r', [db.meta, db.outbox, db.blocks, db.files], async () => {
    const { isReady, hasPackersRows, syncedAt, shopId, cursor, logs, device, devicesInUse, unconfirmedIds } =
      await db.readMeta();
    if (!isReady || hasPackersRows || !device)
      throw new Refusal('invalid', 'This device does not hold the whole shop yet');
    const applied = await db.outbox.filter(({ isResent = false }) => isResent).toArray();
    write({
      format: ARCHIVE_FORMAT,
      formatVersion: 2,
      createdAt: syncedAt ?? now.toISOString(),
      schema: SCHEMA_VERSION,
      shopId,
      version: cursor?.version ?? logs.at(-1)?.version ?? 0,
      device,
      devicesInUse,
      checkpoint: logs.at(-1)?.checkpoint ?? null,
      appliedIds: [...applied.map(({ envelope }) => envelope.id), ...unconfirmedIds],
    });
    await db.blocks.each(({ table, rows }) =>
      write({ table, columns: ['json'], rows: rows.map((row) => [row]) }),
    );
    await db.files.each(({ hash, bytes }) =>
      write({
        table: DEVICE_FILES,
        columns: ['hash', 'bytes'],
        rows: [[hash.replace(/\/.*/, ''), toBase64(new Uint8Array(bytes))]],
      }),
    );
  });
  const whole = new Blob([...lines, `${JSON.stringify({ sha256: bytesToHex(checksum.digest()) })}\n`]);
  return new Response(whole.stream().pipeThrough(new CompressionStream('gzip'))).blob();
}
