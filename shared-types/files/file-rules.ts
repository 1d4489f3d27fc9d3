export type FileType = 'application/pdf' | 'image/png' | 'image/jpeg' | 'image/webp' | 'image/gif';

export interface FileRule {
  family: 'image' | 'application';
  maxBytes: number;
  wrongType: string;
  tooLarge: string;
}

const MB = 1024 * 1024;

const coa: FileRule = {
  family: 'application',
  maxBytes: 10 * MB,
  wrongType: 'Only PDF files are allowed for COA documents',
  tooLarge: 'File size must be less than 10MB',
};

export const FILE_RULES = {
  coa,
  replacementCoa: { ...coa, wrongType: 'Please upload a PDF file for the COA' },
  picture: {
    family: 'image',
    maxBytes: 5 * MB,
    wrongType: 'Please upload an image file (PNG, JPG, WebP or GIF)',
    tooLarge: 'Image size must be less than 5MB',
  },
  qrImage: {
    family: 'image',
    maxBytes: 5 * MB,
    wrongType: 'Please upload an image file for the QR code',
    tooLarge: 'QR code image must be less than 5MB',
  },
} satisfies Record<string, FileRule>;

export const MAX_FILE_BYTES = coa.maxBytes;

/** How much of a file's start tells its type. */
export const SNIFFED_BYTES = 1024;

/** Judges by content alone. SVG is left out on purpose: it can carry scripts. */
export function sniffFileType(bytes: Uint8Array): FileType | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
  if (head.startsWith('\x89PNG\r\n\x1a\n')) return 'image/png';
  if (head.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  if (/^GIF8[79]a/.test(head)) return 'image/gif';
  if (head.startsWith('RIFF') && head.startsWith('WEBP', 8)) return 'image/webp';
  // Some lab portals send a byte-order mark or blank lines first, and PDF readers accept that.
  if (/^(\xef\xbb\xbf)?\s*%PDF-/.test(head)) return 'application/pdf';
  return undefined;
}

/** For a file that comes with no word of what it is for. */
export function ruleFor(bytes: Uint8Array): FileRule {
  return sniffFileType(bytes) === 'application/pdf' ? FILE_RULES.coa : FILE_RULES.picture;
}

export function checkFile(rule: FileRule, bytes: Uint8Array): { type: FileType } | { problem: string } {
  if (bytes.length > rule.maxBytes) return { problem: rule.tooLarge };
  const type = sniffFileType(bytes);
  return type?.startsWith(rule.family) ? { type } : { problem: rule.wrongType };
}

export function filePath(hash: string): string {
  return `/files/${hash}`;
}

/** The same picture, no larger than a screen needs. */
export function displayPath(hash: string): string {
  return `/files/${hash}/display`;
}
