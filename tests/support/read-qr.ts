import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import sharp from 'sharp';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

const wasm = readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm'));
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(wasm).buffer } });

/** The text of the QR code in a picture. The JavaScript decoder would miss about one clean code in a hundred. */
export async function readQr(image: Buffer | string) {
  const png = await sharp(image).flatten({ background: '#fff' }).png().toBuffer();
  const [code] = await readBarcodes(png, { formats: ['QRCode'] });
  if (!code) throw new Error('The picture holds no readable QR code');
  return code.text;
}
