import type { FileReading } from './certificate.ts';
import { readInWorker } from './worker/jobs.ts';

export type { FileReading };

/**
 * Reads off the main thread, one file at a time, and leaves `bytes` as they are. The reader's code is fetched at the first call.
 * It never throws: a bad file, or an abort, gives a `problem`.
 */
export function readCertificateFile(
  file: { type: string; bytes: ArrayBuffer },
  signal?: AbortSignal,
): Promise<FileReading> {
  return readInWorker(file.bytes, signal);
}
