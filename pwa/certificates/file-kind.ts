import { imageDimensionsFromData } from 'image-dimensions';
import { sniffFileType } from '#shared-types/files/file-rules.ts';
import { FileProblem, MAX_BYTES, PROBLEMS } from './problems.ts';

/** A small file can hold a picture that would fill a tablet's memory. The server's limit for a picture is the same. */
const MAX_PIXELS = 64_000_000;

export interface Size {
  width: number;
  height: number;
}

/** Judges by a file's first bytes, whatever type it claims. Throws for one that must not be opened. */
export function kindOf(bytes: Uint8Array): 'pdf' | 'picture' {
  if (bytes.length > MAX_BYTES) throw new FileProblem(PROBLEMS.tooLarge);
  const type = sniffFileType(bytes);
  if (!type) throw new FileProblem(PROBLEMS.wrongType);
  if (type === 'application/pdf') return 'pdf';
  const size = imageDimensionsFromData(bytes);
  if (!size?.width || !size.height) throw new FileProblem(PROBLEMS.damaged);
  if (size.width * size.height > MAX_PIXELS) throw new FileProblem(PROBLEMS.tooManyPixels);
  return 'picture';
}
