import { zlibSync } from 'fflate';
import { MM_PER_INCH } from './label-stock.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const EIGHT_BIT_GREY = [8, 0, 0, 0, 0];
const PER_METRE = 1;

/** A grey PNG that records its resolution, which a canvas cannot do. Printing apps read the true size from it. */
export function writePng(dots: Uint8Array, width: number, dpi: number): Uint8Array<ArrayBuffer> {
  const height = dots.length / width;
  // Each row starts with its filter type, and 0 is none.
  const rows = new Uint8Array((width + 1) * height);
  for (let y = 0; y < height; y++) rows.set(dots.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  const density = fourBytes(Math.round((dpi * 1000) / MM_PER_INCH));
  return Uint8Array.from([
    ...SIGNATURE,
    ...chunk('IHDR', [...fourBytes(width), ...fourBytes(height), ...EIGHT_BIT_GREY]),
    ...chunk('pHYs', [...density, ...density, PER_METRE]),
    ...chunk('IDAT', [...zlibSync(rows)]),
    ...chunk('IEND', []),
  ]);
}

function chunk(type: string, data: number[]): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  return [...fourBytes(data.length), ...body, ...fourBytes(crc32(body))];
}

function fourBytes(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}

function crc32(bytes: number[]): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}
