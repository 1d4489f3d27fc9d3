export type FileType = 'application/pdf' | 'image/png' | 'image/jpeg' | 'image/webp' | 'image/gif';

export interface FileRule {
  family: 'image' | 'application' | 'either';
  maxBytes: number;
  description: string;
  wrongType: string;
  tooLarge: string;
}

const MB = 1024 * 1024;

const coa: FileRule = {
  family: 'application',
  maxBytes: 10 * MB,
  description: 'The certificate of analysis: a PDF of up to 10MB',
  wrongType: 'Only PDF files are allowed for COA documents',
  tooLarge: 'File size must be less than 10MB',
};

const picture: FileRule = {
  family: 'image',
  maxBytes: 5 * MB,
  description: 'A PNG, JPG, WebP or GIF of up to 5MB',
  wrongType: 'Please upload an image file (PNG, JPG, WebP or GIF)',
  tooLarge: 'Image size must be less than 5MB',
};

export const FILE_RULES = {
  coa,
  replacementCoa: { ...coa, wrongType: 'Please upload a PDF file for the COA' },
  picture,
  labReport: {
    ...coa,
    family: 'either',
    description: 'The lab report: a PDF of up to 10MB, or a PNG, JPG, WebP or GIF of up to 5MB',
    wrongType: 'A lab report must be a PDF or a picture (PNG, JPG, WebP or GIF)',
  },
  qrImage: {
    ...picture,
    wrongType: 'Please upload an image file for the QR code',
    tooLarge: 'QR code image must be less than 5MB',
  },
} satisfies Record<string, FileRule>;

const PDF_CUT_SHORT = 'This PDF is cut short: its end is missing. Download or save it again';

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
  // Mail programs and lab portals leave lines of their own before the header, and PDF readers accept that.
  if (/^(\xef\xbb\xbf)?\s*%PDF-|%PDF-\d\.\d\s/.test(head)) return 'application/pdf';
  return undefined;
}

/** Each revision of a PDF ends with a marker. Stray text may follow the last one, but none of the document's objects. */
function isCutShort(pdf: Uint8Array): boolean {
  const text = new TextDecoder('latin1').decode(pdf);
  return /\d\s\d{1,5}\sobj\b/.test(text.slice(text.lastIndexOf('%%EOF') + 1));
}

/** For a file that comes with no word of what it is for. */
export function ruleFor(bytes: Uint8Array): FileRule {
  return sniffFileType(bytes) === 'application/pdf' ? FILE_RULES.coa : FILE_RULES.picture;
}

export function checkFile(
  given: FileRule,
  bytes: Uint8Array,
): { type: FileType } | { problem: string; isTooLarge?: true } {
  const type = sniffFileType(bytes);
  const rule = given.family === 'either' && type ? ruleFor(bytes) : given;
  if (bytes.length > rule.maxBytes) return { problem: rule.tooLarge, isTooLarge: true };
  if (!type?.startsWith(rule.family)) return { problem: rule.wrongType };
  return type === 'application/pdf' && isCutShort(bytes) ? { problem: PDF_CUT_SHORT } : { type };
}

export function filePath(hash: string): string {
  return `/files/${hash}`;
}

/** The same picture, or a PDF's first page, no larger than a screen needs. */
export function displayPath(hash: string): string {
  return `/files/${hash}/display`;
}
