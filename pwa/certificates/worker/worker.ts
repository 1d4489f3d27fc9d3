import pdfiumUrl from '@hyzyla/pdfium/pdfium.wasm?url';
import { loadSecondDecoder } from '../../scanner/second-decoder.ts';
import { kindOf } from '../file-kind.ts';
import { PdfFile } from '../pdf/pdf-file.ts';
import { loadPdfium, type Pdfium } from '../pdf/pdfium.ts';
import { FileProblem, problemOf, PROBLEMS } from '../problems.ts';
import { qrCodesIn } from '../qr-codes.ts';
import { readBytes, type Tools } from '../read-bytes.ts';
import { fetchFromCacheFirst } from './fetch-from-cache.ts';
import type { Job, Outline, Reply, Results } from './messages.ts';

const MAX_SHOWN_PAGES = 200;

fetchFromCacheFirst();

let pdfium: Promise<Pdfium> | undefined;

const tools: Tools = {
  pdfium: () => (pdfium ??= loadPdfium({ locateFile: () => pdfiumUrl }).catch(notLoaded)),
  async codesIn(pixels) {
    await loadSecondDecoder().catch(notLoaded);
    return qrCodesIn(pixels);
  },
  async pixelsOf(picture, longSide) {
    const bitmap = await createImageBitmap(new Blob([picture]));
    const scale = longSide / Math.max(bitmap.width, bitmap.height);
    const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!context) throw new FileProblem(PROBLEMS.tooManyPixels);
    // A transparent background would read as black.
    context.fillStyle = '#fff';
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = 'high';
    context.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  },
};

function notLoaded(): never {
  throw new FileProblem(PROBLEMS.notLoaded);
}

function send(reply: Reply<Results[keyof Results]>, transfer: Transferable[] = []): void {
  self.postMessage(reply, { transfer });
}

async function run(job: Job): Promise<void> {
  const bytes = new Uint8Array(await job.file.arrayBuffer());
  if (job.task === 'read') return send({ result: await readBytes(bytes, tools, (soFar) => send({ soFar })) });
  if (kindOf(bytes) === 'picture') return send({ result: { kind: 'picture' } });
  const pdf = new PdfFile(await tools.pdfium(), bytes);
  try {
    if (job.task === 'outline') return send({ result: outlineOf(pdf) });
    const pixels = pdf.draw(job.page, job.longSide);
    send({ result: pixels }, [pixels.data.buffer]);
  } finally {
    pdf.close();
  }
}

function outlineOf(pdf: PdfFile): Outline {
  const length = Math.min(pdf.pageCount, MAX_SHOWN_PAGES);
  const pages = Array.from({ length }, (_, index) => pdf.sizeOf(index + 1));
  return { kind: 'pdf', pages, pageCount: pdf.pageCount };
}

self.addEventListener('message', ({ data }: MessageEvent<Job>) => {
  run(data).catch((error: unknown) => send({ problem: problemOf(error) }));
});
