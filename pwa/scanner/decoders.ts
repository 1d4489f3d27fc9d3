import { BrowserMultiFormatReader } from '@zxing/browser';
import { BarcodeFormat, DecodeHintType } from '@zxing/library';
import { readBarcodes } from 'zxing-wasm/reader';
import { loadSecondDecoder } from './second-decoder.ts';

const SCAN_DELAY_MS = 500;
const PLAY_TIMEOUT_MS = 5000;

/** Formats with weak checks are left to the second decoder, which wants two lines of a symbol to agree. */
const FIRST_FORMATS = [BarcodeFormat.QR_CODE, BarcodeFormat.DATA_MATRIX, BarcodeFormat.CODE_128];

const HINTS = new Map<DecodeHintType, unknown>([
  [DecodeHintType.POSSIBLE_FORMATS, FIRST_FORMATS],
  // Otherwise the separators of a GS1-128 barcode are dropped, and its lot runs into what follows.
  [DecodeHintType.ASSUME_GS1, true],
]);

export function createReader(): BrowserMultiFormatReader {
  return new BrowserMultiFormatReader(HINTS, {
    delayBetweenScanAttempts: SCAN_DELAY_MS,
    delayBetweenScanSuccess: SCAN_DELAY_MS,
    tryPlayVideoTimeout: PLAY_TIMEOUT_MS,
  });
}

/** The second decoder, for what the first misses. Its code is fetched at the first miss. */
export async function readWithSecondDecoder(picture: CanvasRenderingContext2D): Promise<string | undefined> {
  const pixels = picture.getImageData(0, 0, picture.canvas.width, picture.canvas.height);
  await loadSecondDecoder();
  const [found] = await readBarcodes(pixels, { tryHarder: true, maxNumberOfSymbols: 1 });
  return found?.text || undefined;
}

/** Draws on white, because a transparent background would read as black. */
export function draw(source: CanvasImageSource, width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const picture = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  picture.fillStyle = '#fff';
  picture.fillRect(0, 0, width, height);
  picture.drawImage(source, 0, 0, width, height);
  return picture;
}
