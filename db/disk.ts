import fs from 'node:fs';

const MEGABYTE = 1024 * 1024;

/** The embedded engine crashes if it cannot extend its write-ahead log, which grows 16 MB at a time. */
export const RESERVE_BYTES = 24 * MEGABYTE;

/** No space, a quota, a limit on a file's size, and PostgreSQL's own code. */
const FULL_CODES = ['ENOSPC', 'EDQUOT', 'EFBIG', '53100'];

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && FULL_CODES.includes((error as { code?: string }).code ?? '');
}

/** In bytes. Undefined where the file system does not say. */
export function diskSpace(directory: string): { free: number; total: number } | undefined {
  try {
    const { bavail, blocks, bsize } = fs.statfsSync(directory);
    return blocks > 0 ? { free: bavail * bsize, total: blocks * bsize } : undefined;
  } catch {
    return undefined;
  }
}

/** Throws as a full disk would, unless `bytes` can be written and leave the reserve. */
export function ensureRoom(directory: string, bytes = 0): void {
  if ((diskSpace(directory)?.free ?? Infinity) < bytes + RESERVE_BYTES)
    throw Object.assign(new Error(`The disk of ${directory} is full`), { code: 'ENOSPC' });
}
