import sharp from 'sharp';
import { loadPdfium, type Pdfium } from '#pwa/certificates/pdf/pdfium.ts';
import { qrCodesIn } from '#pwa/certificates/qr-codes.ts';
import { readBytes, type Tools } from '#pwa/certificates/read-bytes.ts';
import type { FileReading } from '#pwa/certificates/certificate.ts';
// Prepares the decoder from its file in node_modules.
import '../support/read-qr.ts';

let pdfium: Promise<Pdfium> | undefined;

export const NODE_TOOLS: Tools = {
  pdfium: () => (pdfium ??= loadPdfium({})),
  codesIn: qrCodesIn,
  async pixelsOf(picture, longSide) {
    const { data, info } = await sharp(picture)
      .flatten({ background: '#fff' })
      .resize(longSide, longSide, { fit: 'inside' })
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    return { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
  },
};

/** The app's own reading of a file, without its worker. */
export function readInNode(bytes: Uint8Array, tools = NODE_TOOLS): Promise<FileReading> {
  return readBytes(new Uint8Array(bytes), tools);
}
