import { isUtf8 } from 'node:buffer';
import { unreadable } from './grid.ts';

export const NOT_A_SPREADSHEET =
  'This is not a CSV, TSV or .xlsx file. Save it as one of those and try again.';

/** The file's text, with `\n` for every line end. */
export function decodeText(bytes: Buffer): string {
  // Without `stream`, Node 20 reads Windows-1252 as Latin-1, and loses the euro sign and curly quotes.
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes, { stream: true });
  // oxlint-disable-next-line no-control-regex -- they are how a binary file shows
  if (/^%PDF|[\x01-\x08]/.test(text.slice(0, 1000))) throw unreadable(NOT_A_SPREADSHEET);
  // Fixed-width exports pad with NUL, DOS ends a file with Ctrl-Z, and joined files repeat their byte order mark.
  // oxlint-disable-next-line no-control-regex
  return text.replace(/[\0\x1a\uFEFF]/g, '').replace(/\r{0,2}\n|\r/g, '\n');
}

function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Headings are Latin letters, so in UTF-16 every other byte is zero.
  if (bytes[1] === 0 && bytes[3] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[2] === 0) return 'utf-16be';
  if (isUtf8(bytes)) return 'utf-8';
  const lines = bytes.toString('latin1').split(/\r\n?|\n/);
  const isLineUtf8 = (line: string): boolean => isUtf8(Buffer.from(line, 'latin1'));
  const accented = lines.filter((line) => /[\x80-\xff]/.test(line));
  if (!accented.some(isLineUtf8)) return 'windows-1252';
  const line = lines.indexOf(accented.find((each) => !isLineUtf8(each)) ?? '') + 1;
  throw unreadable(
    `The file mixes encodings: line ${line} is not UTF-8, and others are. Save it as CSV UTF-8.`,
  );
}
