export const MAX_PAGES = 60;
const MAX_MEGABYTES = 50;
export const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

/** Why a file was not read or shown, in the words that a person sees. */
export const PROBLEMS = {
  locked: 'This PDF needs a password, so it cannot be opened here.',
  damaged: 'This file is damaged, so it cannot be opened.',
  wrongType: 'This file is neither a PDF nor a PNG, JPG, WebP or GIF picture.',
  tooLarge: `This file is larger than ${MAX_MEGABYTES} MB, which is too large to open.`,
  tooManyPixels: 'This picture has too many pixels to open.',
  tooManyPages: `This PDF has too many pages, so only the first ${MAX_PAGES} were read.`,
  tooSlow: 'This file took too long to open.',
  partlyRead: 'This file took too long to read in full, so a link or a certificate may be missing.',
  noText: 'This is a scan or a picture with no text to read, so its values must be typed in.',
  nothingFound: 'Nothing in this PDF reads like a certificate, so its values must be typed in.',
  notLoaded: 'The certificate reader could not start. Reload the app and try again.',
  stopped: 'Reading was stopped.',
};

/** A failure whose message is one of `PROBLEMS`. */
export class FileProblem extends Error {}

export function problemOf(error: unknown): string {
  return error instanceof FileProblem ? error.message : PROBLEMS.damaged;
}
