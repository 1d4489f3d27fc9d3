import { sha256 } from '@noble/hashes/sha2';
import { z } from 'zod';
import { envelopeSchema } from '#shared-types/commands/command.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { sniffFileType } from '#shared-types/files/file-rules.ts';
import { fileHash } from '#shared-types/values/fields.ts';
import { parseJson } from '#shared-types/values/parse-json.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { newUpload } from './file-transfers.ts';
import type { TabletDb } from './storage/tablet-db.ts';
import { upgradeEnvelope } from './storage/upgrade-format-1.ts';

const FORMAT = { format: 'batch-tracker-unsent-work', formatVersion: 2 } as const;

const FILES_REMEMBERED = 20;

const workSchema = z.object({
  deviceName: z.string(),
  commands: z.array(envelopeSchema),
  files: z.array(z.object({ hash: fileHash, name: z.string(), savedAt: z.string(), base64: z.string() })),
});
export type UnsentWork = z.infer<typeof workSchema>;

const fileSchema = z.object({
  format: z.literal(FORMAT.format),
  formatVersion: z.int(),
  sha256: z.string(),
  work: z.unknown(),
});

/** The outbox and the files that the server lacks, as the text of a file. They stay on this tablet too. */
export async function exportUnsentWork(db: TabletDb): Promise<string> {
  const { device, outbox, uploads, contents } = await db.transaction(
    'r',
    [db.meta, db.outbox, db.uploads, db.files],
    async () => {
      const unsent = await db.uploads.where('state').notEqual('stored').toArray();
      return {
        device: (await db.readMeta()).device,
        outbox: await db.outbox.toArray(),
        uploads: unsent,
        contents: await db.files.bulkGet(unsent.map(({ hash }) => hash)),
      };
    },
  );
  const work: UnsentWork = {
    deviceName: device?.name ?? 'Another device',
    commands: outbox.map(({ envelope }) => envelope),
    files: uploads.flatMap(({ hash, name, savedAt }, index) => {
      const file = contents[index];
      return file ? [{ hash, name, savedAt, base64: toBase64(new Uint8Array(file.bytes)) }] : [];
    }),
  };
  return JSON.stringify({ ...FORMAT, sha256: checksumOf(work), work });
}

/** Throws a `Refusal` unless the text is a whole file of unsent work. */
export function readUnsentWork(text: string): UnsentWork {
  const damaged = new Refusal('invalid', 'This is not a file of unsent work, or it is damaged');
  const file = fileSchema.safeParse(parseJson(text)).data;
  if (!file) throw damaged;
  if (file.formatVersion > FORMAT.formatVersion)
    throw new Refusal(
      'invalid',
      'This file comes from a newer release. Update this app, then load it again.',
    );
  const work = workSchema.safeParse(file.work).data;
  if (!work || checksumOf(file.work) !== file.sha256) throw damaged;
  return file.formatVersion === 1 ? { ...work, commands: work.commands.flatMap(upgradeEnvelope) } : work;
}

/**
 * Queues what this tablet does not already hold, and returns how many commands and files that was.
 * Commands keep their ids, so the server applies each once, however many tablets send it.
 */
export function importUnsentWork(
  db: TabletDb,
  work: UnsentWork,
): Promise<{ commands: number; files: number }> {
  const files = work.files.map(({ base64, ...upload }) => ({ upload, bytes: fromBase64(base64) }));
  return db.transaction('rw', db.tables, async () => {
    const heldIds = new Set((await db.outbox.toArray()).map(({ envelope }) => envelope.id));
    // What an earlier file brought may have left the outbox since, and would show twice until the next sync.
    const { lastLoadedIds } = await db.readMeta();
    const unloaded = work.commands.slice(
      work.commands.findLastIndex(({ id }) => lastLoadedIds.includes(id)) + 1,
    );
    const commands = unloaded.filter(({ id }) => !heldIds.has(id));
    await db.updateMeta(() => ({
      lastLoadedIds: [...lastLoadedIds, ...unloaded.slice(-1).map(({ id }) => id)].slice(-FILES_REMEMBERED),
    }));
    await db.outbox.bulkAdd(commands.map((envelope) => ({ envelope })));

    let fileCount = 0;
    for (const { upload, bytes } of files) {
      if (await db.uploads.get(upload.hash)) continue;
      const [onServer] = await db.confirmed.find('storedFiles', 'id', [upload.hash]);
      await db.files.put({
        hash: upload.hash,
        type: sniffFileType(bytes) ?? 'application/octet-stream',
        bytes: bytes.buffer,
      });
      await db.uploads.put(newUpload(upload, onServer));
      fileCount++;
    }
    return { commands: commands.length, files: fileCount };
  });
}

/** Not `crypto.subtle`, which plain HTTP lacks. */
function checksumOf(work: unknown): string {
  return toBase64(sha256(JSON.stringify(work)));
}
