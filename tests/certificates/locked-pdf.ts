import { createHash } from 'node:crypto';
import { PDFDocument, PDFHexString, PDFRawStream } from 'pdf-lib';

/** The PDF standard fills every password up to 32 bytes with these. */
const PADDING = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
const PRINTING_ONLY = -60;

const md5 = (...parts: Uint8Array[]) => createHash('md5').update(Buffer.concat(parts)).digest();
const padded = (password: string) => Buffer.concat([Buffer.from(password), PADDING]).subarray(0, 32);

/** Encrypts a PDF in the standard's oldest way. With no password it opens, but may not be edited or copied from. */
export async function lockPdf(pdf: Buffer, password = ''): Promise<Buffer> {
  const document = await PDFDocument.load(pdf, { updateMetadata: false });
  const { context } = document;
  const id = md5(pdf);
  const owner = rc4(md5(padded('owner')).subarray(0, 5), padded(password));
  const key = md5(padded(password), owner, new Uint8Array(Int32Array.of(PRINTING_ONLY).buffer), id).subarray(
    0,
    5,
  );
  for (const [ref, object] of context.enumerateIndirectObjects()) {
    if (!(object instanceof PDFRawStream)) continue;
    const number = Uint8Array.of(ref.objectNumber, ref.objectNumber >> 8, 0, 0, 0);
    context.assign(ref, PDFRawStream.of(object.dict, rc4(md5(key, number).subarray(0, 10), object.contents)));
  }
  const hex = (bytes: Buffer) => PDFHexString.of(bytes.toString('hex'));
  const settings = {
    Filter: 'Standard',
    V: 1,
    R: 2,
    P: PRINTING_ONLY,
    O: hex(owner),
    U: hex(rc4(key, PADDING)),
  };
  context.trailerInfo.Encrypt = context.register(context.obj(settings));
  context.trailerInfo.ID = context.obj([hex(id), hex(id)]);
  return Buffer.from(await document.save({ useObjectStreams: false }));
}

/** Node no longer offers this cipher. */
function rc4(key: Uint8Array, data: Uint8Array): Buffer {
  const state = Array.from({ length: 256 }, (_, index) => index);
  const swap = (a: number, b: number) => ([state[a], state[b]] = [state[b]!, state[a]!]);
  for (let i = 0, j = 0; i < 256; i++) swap(i, (j = (j + state[i]! + key[i % key.length]!) % 256));
  let [i, j] = [0, 0];
  return Buffer.from(
    data.map((byte) => {
      i = (i + 1) % 256;
      swap(i, (j = (j + state[i]!) % 256));
      return byte ^ state[(state[i]! + state[j]!) % 256]!;
    }),
  );
}
