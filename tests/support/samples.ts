import { createHash } from 'node:crypto';
import { PDFDocument } from 'pdf-lib';
import sharp from 'sharp';

export async function aPdf(text = 'Certificate of Analysis') {
  const document = await PDFDocument.create();
  document.addPage().drawText(text, { x: 50, y: 700 });
  return Buffer.from(await document.save());
}

export function aPng({ width = 1600, height = 1200, background = '#7694e6' } = {}) {
  return sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();
}

export function sha256(bytes: Uint8Array) {
  return createHash('sha256').update(bytes).digest('hex');
}
