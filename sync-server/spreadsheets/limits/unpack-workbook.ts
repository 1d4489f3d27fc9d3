import { setImmediate as nextTurn } from 'node:timers/promises';
import { Unzip, UnzipInflate, unzipSync, type Unzipped } from 'fflate';
import { IMPORT_LIMITS, MEGABYTE } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit } from './beyond-limit.ts';

const MAX_BYTES = IMPORT_LIMITS.unpackedMegabytes * MEGABYTE;
/** Deflate packs at most a thousand to one, so no slice unpacks to much. */
const SLICE_BYTES = 16 * 1024;

function isNeeded(name: string): boolean {
  return /^xl\/(?!calcChain|charts\/|drawings\/|externalLinks\/|pivotCache\/).*\.(xml|rels)$/.test(name);
}

/** The parts that hold cells or say how to read them, once it is known that they fit. */
export async function unpackWorkbook(bytes: Buffer): Promise<Unzipped> {
  if (declaredSize(bytes) > MAX_BYTES || (await trueSize(bytes)) > MAX_BYTES)
    throw beyondLimit('unpackedMegabytes');
  return unzipSync(bytes, { filter: ({ name }) => isNeeded(name) });
}

/** The size that the archive declares, which is the memory that unpacking allocates. */
function declaredSize(bytes: Buffer): number {
  let size = 0;
  unzipSync(bytes, {
    filter(part) {
      if (isNeeded(part.name)) size += Math.max(part.originalSize, part.size);
      return false;
    },
  });
  return size;
}

/** The real unpacked size, which bounds the time taken even if the declared size is wrong. Counts no further than the limit. */
async function trueSize(bytes: Buffer): Promise<number> {
  let size = 0;
  const unzip = new Unzip((part) => {
    // Whether the file is damaged is for the unpacking itself to say.
    part.ondata = (error, data) => (size += error ? 0 : data.length);
    if (isNeeded(part.name)) part.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length && size <= MAX_BYTES; start += SLICE_BYTES) {
    unzip.push(bytes.subarray(start, start + SLICE_BYTES));
    await nextTurn();
  }
  return size;
}
