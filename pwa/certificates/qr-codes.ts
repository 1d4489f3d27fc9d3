import { readBarcodes } from 'zxing-wasm/reader';
import type { Pixels } from './pdf/pdf-file.ts';

/** The texts of the QR codes in a picture. The decoder must have been prepared. */
export async function qrCodesIn(pixels: Pixels): Promise<string[]> {
  const found = await readBarcodes(
    { ...pixels, colorSpace: 'srgb' },
    { formats: ['QRCode'], tryHarder: true, maxNumberOfSymbols: 4 },
  );
  return found.map(({ text }) => text);
}
