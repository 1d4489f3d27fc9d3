import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

/** Red, green, blue and alpha, row by row. */
interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
}

const LONGEST_SIDE_PIXELS = 800;
const TIME_LIMIT_MS = 30_000;

/** As text, so that it runs the same from the source and from the bundle. */
const SCRIPT = `
  const { parentPort, workerData: { library, pdf, side } } = require('node:worker_threads');
  require(library).PDFiumLibrary.init().then(async (pdfium) => {
    const page = (await pdfium.loadDocument(pdf)).getPage(0);
    const { originalWidth, originalHeight } = page.getOriginalSize();
    const scale = side / Math.max(originalWidth, originalHeight);
    const { data, width, height } = await page.render({ scale, render: 'bitmap' });
    parentPort.postMessage({ data, width, height });
  });`;

/** In a thread of its own, so that no PDF holds up the server. Undefined if it is locked, damaged or too slow. */
export async function drawFirstPage(pdf: Buffer): Promise<Pixels | undefined> {
  const library = createRequire(import.meta.url).resolve('@hyzyla/pdfium');
  const worker = new Worker(SCRIPT, {
    eval: true,
    execArgv: [],
    workerData: { library, pdf, side: LONGEST_SIDE_PIXELS },
  });
  try {
    const [pixels] = (await once(worker, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) })) as [
      Pixels,
    ];
    return pixels.width * pixels.height > 0 ? pixels : undefined;
  } catch {
    return undefined;
  } finally {
    await worker.terminate();
  }
}
