import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Sheet } from 'read-excel-file/node';

// Inline, because the server is built into one file.
const READ = `
  const { parentPort, workerData: { reader, bytes } } = require('node:worker_threads');
  const loaded = require(reader);
  (loaded.default ?? loaded)(Buffer.from(bytes.buffer)).then((sheets) => parentPort.postMessage(sheets));`;

/** The reader takes seconds over a large workbook and never pauses, so it gets a thread. `bytes` is given away. */
export async function readSheetsInThread(bytes: Uint8Array<ArrayBuffer>): Promise<Sheet[]> {
  const reader = createRequire(import.meta.url).resolve('read-excel-file/node');
  const workerData = { reader, bytes };
  const worker = new Worker(READ, { eval: true, execArgv: [], workerData, transferList: [bytes.buffer] });
  try {
    const [sheets] = (await once(worker, 'message')) as [Sheet[]];
    return sheets;
  } finally {
    await worker.terminate();
  }
}
