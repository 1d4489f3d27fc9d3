import { createHash } from 'node:crypto';
import { Mutex } from 'async-mutex';
import type { CreateRaw, Sharp } from 'sharp';
import { checkFile, type FileRule, type FileType } from '#shared-types/files/file-rules.ts';
import { HttpError } from '../http/errors.ts';

export interface PreparedFile {
  /** The SHA-256 of its bytes. */
  id: string;
  contentType: FileType;
  bytes: Buffer;
  /** A picture as WebP, upright, small, and without its camera's metadata. */
  displayBytes: Buffer | null;
}

const DISPLAY_PIXELS = 800;
const MAX_INPUT_PIXELS = 64_000_000;

/** A progressive JPEG is unpacked whole, into as much as 500 MB. So one mutex serves the whole process. */
const pictures = new Mutex();

/** Does all the slow work on a file, so that none of it happens under the write lock. */
export async function prepareFile(bytes: Buffer, rule: FileRule, field?: string): Promise<PreparedFile> {
  const checked = checkFile(rule, bytes);
  if ('problem' in checked) {
    throw checked.isTooLarge
      ? new HttpError(413, 'too_large', checked.problem, field)
      : new HttpError(400, 'invalid', checked.problem, field);
  }
  const id = createHash('sha256').update(bytes).digest('hex');
  return {
    id,
    contentType: checked.type,
    bytes,
    displayBytes: checked.type === 'application/pdf' ? null : await resize(bytes, field),
  };
}

/** Gives a picture upright, and no larger than so many pixels each way. `raw` is for bare pixels. */
export type OpenPicture = (bytes: Uint8Array, pixels: number, raw?: CreateRaw) => Sharp;

export function withSharp<Result>(work: (open: OpenPicture) => Promise<Result>): Promise<Result> {
  return pictures.runExclusive(async () => {
    const { default: sharp } = await import('sharp');
    // Its cache would hold on to the unpacked pictures, and none is ever asked for twice.
    sharp.cache(false);
    return work((bytes, pixels, raw) =>
      sharp(bytes, { limitInputPixels: MAX_INPUT_PIXELS, failOn: 'error', raw })
        .rotate()
        .resize(pixels, pixels, { fit: 'inside', withoutEnlargement: true }),
    );
  });
}

export function displayCopyOf(open: OpenPicture, bytes: Uint8Array, raw?: CreateRaw): Promise<Buffer> {
  return open(bytes, DISPLAY_PIXELS, raw).webp({ quality: 85 }).toBuffer();
}

function resize(bytes: Buffer, field: string | undefined): Promise<Buffer> {
  return withSharp(async (open) => {
    try {
      return await displayCopyOf(open, bytes);
    } catch {
      throw new HttpError(
        400,
        'invalid',
        'The image could not be read: it is damaged, or larger than 64 megapixels',
        field,
      );
    }
  });
}
