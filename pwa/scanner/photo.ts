import { createReader, draw, readWithSecondDecoder } from './decoders.ts';

const LOAD_TIMEOUT_MS = 10_000;

/** Shrinking evens out noise and blur, and a small code needs every pixel, so a photo is tried at several sizes. */
const LONG_SIDES = [1200, 2400, 600, 4000];

/** The text of the code in a photo, if there is one. Throws when the file is not a picture. */
export async function readPhoto(file: Blob): Promise<string | undefined> {
  const image = await load(file);
  const longSide = Math.max(image.width, image.height);
  for (const scale of new Set(LONG_SIDES.map((side) => Math.min(2, side / longSide)))) {
    const picture = draw(image, Math.ceil(image.width * scale), Math.ceil(image.height * scale));
    const text = readPlainly(picture.canvas) ?? (await readWithSecondDecoder(picture).catch(() => undefined));
    if (text) return text;
  }
  return undefined;
}

function readPlainly(canvas: HTMLCanvasElement): string | undefined {
  try {
    return createReader().decodeFromCanvas(canvas).getText();
  } catch {
    return undefined;
  }
}

async function load(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  // Taking its source away makes the decoding fail.
  const timer = setTimeout(() => image.removeAttribute('src'), LOAD_TIMEOUT_MS);
  const address = image.src;
  try {
    await image.decode();
    return image;
  } finally {
    clearTimeout(timer);
    URL.revokeObjectURL(address);
  }
}
