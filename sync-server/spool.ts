import { randomUUID } from 'node:crypto';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A temporary file that is open but nameless, so that not even a kill leaves customers' data behind. */
export async function openSpool(): Promise<FileHandle> {
  const path = join(tmpdir(), `batch-tracker-${randomUUID()}`);
  const spool = await open(path, 'wx+', 0o600);
  try {
    await rm(path);
  } catch (error) {
    await spool.close();
    throw error;
  }
  return spool;
}
