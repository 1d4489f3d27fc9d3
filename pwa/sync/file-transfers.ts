import { isLive } from '#shared-types/commands/row-source.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import { displayPath, sniffFileType } from '#shared-types/files/file-rules.ts';
import { MAX_PUSH_BYTES, uploadReply } from '#shared-types/sync/protocol.ts';
import type { BatchSize } from './batch-size.ts';
import { Rejected, Unreachable, type ServerLink } from './server-link.ts';
import type { LocalFile, Upload } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/** A file that the server already has is not sent again. */
export function newUpload(
  file: Pick<Upload, 'hash' | 'name' | 'savedAt'>,
  onServer: Row | undefined,
): Upload {
  return onServer ? { ...file, state: 'stored', storedAt: file.savedAt } : { ...file, state: 'waiting' };
}

/** `taken`: another tab is sending the same file. */
export type UploadOutcome = 'idle' | 'sent' | 'taken';

/** Sends the files that the server lacks. Each stays `waiting` until a pull shows it stored. */
export async function uploadFiles(db: TabletDb, link: ServerLink, size: BatchSize): Promise<UploadOutcome> {
  let outcome: UploadOutcome = 'idle';
  for (const hash of await db.uploads.where({ state: 'waiting' }).primaryKeys()) {
    const file = await db.files.get(hash);
    if (!file) continue;
    try {
      outcome = await upload(link, size, file);
      if (outcome === 'taken') break;
    } catch (error) {
      if (!(error instanceof Rejected && [400, 413].includes(error.status))) throw error;
      await db.uploads.update(hash, { state: 'refused', problem: error.message });
    }
  }
  return outcome;
}

/** In parts, from wherever the server says that the file has come to. So no byte that arrived is sent again. */
async function upload(link: ServerLink, size: BatchSize, { hash, bytes }: LocalFile): Promise<UploadOutcome> {
  const total = bytes.byteLength;
  async function send(from: number, to: number): Promise<number> {
    const path = `/api/files/${hash}?from=${from}&size=${total}`;
    return (await link.call(path, uploadReply, { method: 'PUT', body: bytes.slice(from, to) })).received;
  }
  for (let from = await send(0, 0); from < total;) {
    const to = Math.min(from + size.of(MAX_PUSH_BYTES), total);
    try {
      const received = await size.measure(
        () => send(from, to),
        () => to < total,
      );
      if (received !== to && received < total) return 'taken';
      from = received;
    } catch (error) {
      if (!(error instanceof Rejected && error.code === 'proxy_limit' && size.shrinksAfter(error)))
        throw error;
    }
  }
  return 'sent';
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
