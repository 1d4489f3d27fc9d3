import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Sheet } from 'read-excel-file/node';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit } from '../limits/beyond-limit.ts';

// Inline, because the server is built into one file. The clock is stopped because the reader takes smaller steps
// whenever one is slow, and copies all its rows at each, so that a long sheet or a busy machine grinds it to a halt.
const READ = `
  const { parentPort, workerData: { reader, bytes } } = require('node:worker_threads');
  Date.now = () => 0;
  const loaded = require(reader);
  (loaded.default ?? loaded)(Buffer.from(bytes.buffer)).then((sheets) => parentPort.postMessage(sheets));`;

/** The reader takes seconds over a large workbook and never pauses, so it gets a thread. `bytes` is given away. */
export async function readSheetsInThread(bytes: Uint8Array<ArrayBuffer>): Promise<Sheet[]> {
  const reader = createRequire(import.meta.url).resolve('read-excel-file/node');
  const workerData = { reader, bytes };
  const worker = new Worker(READ, {
    eval: true,
    execArgv: [],
    workerData,
    transferList: [bytes.buffer],
    resourceLimits: { maxOldGenerationSizeMb: IMPORT_LIMITS.workbookMemoryMegabytes },
  });
  try {
    const [sheets] = (await once(worker, 'message')) as [Sheet[]];
    return sheets;
  } catch (error) {
    const { code } = error as { code?: string };
    throw code === 'ERR_WORKER_OUT_OF_MEMORY' ? beyondLimit('workbookMemoryMegabytes') : error;
  } finally {
    await worker.terminate();
  }
}
