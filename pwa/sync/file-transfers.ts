import { z } from 'zod';
import { isLive } from '#shared-types/commands/row-source.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import { displayPath, sniffFileType } from '#shared-types/files/file-rules.ts';
import { Rejected, Unreachable, type ServerLink } from './server-link.ts';
import type { LocalFile, TabletDb, Upload } from './tablet-db.ts';

const SLOWEST_BYTES_PER_MS = 20;

/** A file that the server already has is not sent again. */
export function newUpload(
  file: Pick<Upload, 'hash' | 'name' | 'savedAt'>,
  onServer: Row | undefined,
): Upload {
  return onServer ? { ...file, state: 'stored', storedAt: file.savedAt } : { ...file, state: 'waiting' };
}

/** Sends the files that the server lacks. Each stays `waiting` until a pull shows it stored. True if any was sent. */
export async function uploadFiles(db: TabletDb, link: ServerLink): Promise<boolean> {
  let hasSent = false;
  for (const hash of await db.uploads.where({ state: 'waiting' }).primaryKeys()) {
    const file = await db.files.get(hash);
    if (!file) continue;
    const timeoutMs = 30_000 + Math.ceil(file.bytes.byteLength / SLOWEST_BYTES_PER_MS);
    try {
      await link.call(`/api/files/${hash}`, z.object({ id: z.literal(hash) }), {
        method: 'PUT',
        body: file.bytes,
        timeoutMs,
      });
      hasSent = true;
    } catch (error) {
      if (!(error instanceof Rejected && [400, 413].includes(error.status))) throw error;
      await db.uploads.update(hash, { state: 'refused', problem: error.message });
    }
  }
  return hasSent;
}

/** Keeps the logo and the peptides' pictures for offline use. COAs are too many, and stay on the server. */
export async function downloadPictures(db: TabletDb, link: ServerLink): Promise<void> {
  const peptides = (await db.confirmed.rows('peptides')).filter(isLive);
  const settings = await db.confirmed.rows('settings');
  const held = new Set(await db.files.toCollection().primaryKeys());
  for (const hash of new Set([
    ...settings.map(({ logoFile }) => logoFile),
    ...peptides.map(({ imageFile }) => imageFile),
  ])) {
    if (
      hash === null ||
      held.has(hash) ||
      held.has(displayKey(hash)) ||
      (await db.confirmed.find('storedFiles', 'id', [hash])).length === 0
    )
      continue;
    const file = await download(link, hash);
    if (file) await db.files.put(file);
  }
}

async function download(link: ServerLink, hash: string): Promise<LocalFile | undefined> {
  try {
    const bytes = await (await link.send(displayPath(hash))).arrayBuffer();
    const type = sniffFileType(new Uint8Array(bytes));
    if (type) return { hash: displayKey(hash), type, bytes };
  } catch (error) {
    if (error instanceof Rejected && error.status === 404) return undefined;
  }
  throw new Unreachable();
}

/** Where the server's resized copy of a picture is kept. */
export function displayKey(hash: string): string {
  return `${hash}/display`;
}
