import type { Pixels } from '../pdf/pdf-file.ts';
import { MAX_BYTES, PROBLEMS } from '../problems.ts';
import type { FileReading } from '../certificate.ts';
import { JobQueue, type Outcome } from './job-queue.ts';
import type { Outline } from './messages.ts';

const start = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

// Two workers, so that the file on the screen does not wait for the pile behind it.
const reading = new JobQueue(start);
const showing = new JobQueue(start);

export async function readInWorker(bytes: ArrayBuffer, signal?: AbortSignal): Promise<FileReading> {
  if (bytes.byteLength > MAX_BYTES) return { certificates: [], problem: PROBLEMS.tooLarge };
  const { result, problem } = await reading.run(() => ({ task: 'read', file: new Blob([bytes]) }), signal);
  if (!problem) return result ?? { certificates: [] };
  const certificates = result?.certificates ?? [];
  return {
    certificates,
    problem: result?.problem ?? (certificates.length > 0 ? PROBLEMS.partlyRead : problem),
  };
}

export async function outlineOf(bytes: ArrayBuffer, signal: AbortSignal): Promise<Outcome<Outline>> {
  if (bytes.byteLength > MAX_BYTES) return { problem: PROBLEMS.tooLarge };
  return showing.run(() => ({ task: 'outline', file: new Blob([bytes]) }), signal);
}

export function drawPage(
  bytes: ArrayBuffer,
  page: number,
  longSide: number,
  signal: AbortSignal,
): Promise<Outcome<Pixels>> {
  return showing.run(() => ({ task: 'draw', file: new Blob([bytes]), page, longSide }), signal);
}
