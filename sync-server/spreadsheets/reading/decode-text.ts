import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { chardet } from 'jschardet';
import { ENCODING_NAMES, type Encoding } from '#shared-types/spreadsheets/import-protocol.ts';
import type { Findings } from '../findings.ts';
import { excerptOf, NOT_A_SPREADSHEET, unreadable } from './grid.ts';

/** What may be guessed. Big5 is left to be chosen, because a short Western file can pass for it. */
const CANDIDATES = [
  ...ENCODING_NAMES.filter((name) => name !== 'big5'),
  'ascii',
  'utf-8-sig',
  'utf-16-le',
  'utf-16-be',
];

/** One or two accents leave the code pages almost level, and Western European is then by far the likeliest. */
const WESTERN_HEAD_START = 1.1;

/** The file's text, with `\n` for every line end. */
export async function decodeText(
  bytes: Buffer,
  chosen: Encoding | undefined,
  findings: Findings,
): Promise<string> {
  const encoding = chosen ?? (await detectEncoding(withoutPadding(bytes)));
  // Fixed-width exports pad with NUL, DOS ends a file with Ctrl-Z, and joined files repeat their byte order mark.
  const text = iconv
    .decode(bytes, encoding)
    // oxlint-disable-next-line no-control-regex
    .replace(/[\0\x1a\uFEFF]/g, '')
    .replace(/\r{0,2}\n|\r/g, '\n');

  // The bytes prove Unicode, but many code pages fit the same ones.
  const isGuessed = !chosen && !/^(utf|ascii)/i.test(encoding);
  findings.reading.encoding = { name: encoding, isGuessed };
  if (isGuessed) {
    const sample = cellAround(text, /\P{ASCII}/u);
    findings.note({
      message: `The file does not say its encoding, and ${encoding} is a guess. Check that “${sample}” is right, or choose another.`,
    });
    reportMixture(bytes, findings);
  }
  if (text.includes('\uFFFD'))
    findings.note({ message: `Some characters could not be read, as in “${cellAround(text, /\uFFFD/)}”.` });
  return text;
}

/** In a short file, it would pass for binary data. */
function withoutPadding(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0 && byte !== 0x1a) + 1);
}

async function detectEncoding(bytes: Buffer): Promise<string> {
  // Its models are large, and most runs of the server read no file.
  const { chardet } = await import('jschardet');
  const options = { maxBytes: bytes.length || 1, includeEncodings: CANDIDATES, ignoreThreshold: true };
  const encoding = chardet
    .detectAll(bytes, options)
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a))[0]?.encoding;
  if (!encoding) throw unreadable(`${NOT_A_SPREADSHEET} If it is one, remove its control characters.`);
  return encoding.replace(/-sig$/i, '');
}

function likelihoodOf({ encoding, confidence }: chardet.DetectionResult): number {
  return encoding === 'Windows-1252' ? confidence * WESTERN_HEAD_START : confidence;
}

function cellAround(text: string, character: RegExp): string {
  const at = text.search(character);
  const cells = text.slice(Math.max(0, at - 30), at + 30).split(/[,;|"\t\n]/);
  return excerptOf(cells.find((cell) => character.test(cell)) ?? '');
}

/** No one encoding reads a file that was joined from two, so any guess would garble some of its names. */
function reportMixture(bytes: Buffer, findings: Findings): void {
  const lines = bytes.toString('latin1').split(/\r\n?|\n/);
  const isLineUtf8 = (line: string): boolean => isUtf8(Buffer.from(line, 'latin1'));
  if (!lines.some((line) => /[\x80-\xff]/.test(line) && isLineUtf8(line))) return;
  const line = lines.findIndex((each) => !isLineUtf8(each)) + 1;
  findings.problem({
    message: `The file mixes encodings: line ${line} is not UTF-8, and others are. Save it as CSV UTF-8, or choose its encoding.`,
  });
}
