import { randomBytes } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { isDiskFull } from '#db/disk.ts';
import { syncPath } from '#db/sync-path.ts';
import { BackupRefused, readArchive } from './archive.ts';

export const UNFINISHED = '.partial';

const CAUSES: Record<string, string> = {
  ENOENT: 'its directory does not exist',
  ENOTDIR: 'its directory does not exist',
  EISDIR: 'it is a directory',
  EACCES: 'this user may not write there',
  EROFS: 'the disk is read-only',
  EEXIST: 'a file is in the way of its directory',
};

/** The file gets its name only once it is on disk and has been read back whole, so a bad backup never replaces a good one. */
export async function saveArchive(
  path: string,
  write: (destination: Writable) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const draft = `${path}.${randomBytes(4).toString('hex')}${UNFINISHED}`;
  try {
    const file = await open(draft, 'wx', 0o600);
    const destination = file.createWriteStream();
    const stop = (): void => void destination.destroy();
    signal?.addEventListener('abort', stop);
    await write(destination).finally(() => {
      signal?.removeEventListener('abort', stop);
      stop();
    });
    syncPath(draft);
    await readArchive(draft, () => signal?.throwIfAborted());
    await rename(draft, path);
    syncPath(dirname(path));
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw writeFailure(path, error);
  }
}

/** The error in words for the operator, if it is one of the disk's. */
export function writeFailure(subject: string, error: unknown): unknown {
  const cause = isDiskFull(error) ? 'the disk is full' : CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
  return cause ? new BackupRefused(`${subject} cannot be written: ${cause}.`) : error;
}
