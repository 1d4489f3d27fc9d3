import { decodePathPart, parseUrl } from '../values/parse-url.ts';

/** The GS character, and what scanners type in its place. GS1 allows none of these characters in a value. */
const SEPARATOR = /<GS>|\{GS\}|[\p{Cc}␝~^|]/u;

/** The symbology identifiers that announce GS1 data: GS1-128, DataBar, DataMatrix, QR and DotCode. */
const GS1_SYMBOLOGY = /^\](?:C1|e0|d2|Q3|J1)/;

/**
 * The standard's whole table of elements that need no separator after them: the first two digits of the application
 * identifier, and the element's length. Every other element runs to the next separator, so no dictionary is needed.
 */
const FIXED_LENGTHS: [identifier: RegExp, length: number][] = [
  [/^00/, 20],
  [/^0[1-3]/, 16],
  [/^04/, 18],
  [/^1[1-9]/, 8],
  [/^20/, 4],
  [/^3[1-6]/, 10],
  [/^41/, 16],
];

/** Scanners can be set to say what kind of barcode they read, as in `]Q1`, before its text. */
export function withoutSymbology(scanned: string): string {
  return scanned.trim().replace(/^\][A-Za-z][0-9A-Za-z](?=.)/, '');
}

/** The lot (application identifier 10) of a GS1 element string, raw or bracketed, or of a Digital Link. */
export function gs1Lot(scanned: string): string | undefined {
  const text = withoutSymbology(scanned);
  const isAnnounced = GS1_SYMBOLOGY.test(scanned.trim());
  return (lotInLink(text) ?? lotInBrackets(text) ?? lotInElements(text, isAnnounced))?.trim() || undefined;
}

function lotInLink(text: string): string | undefined {
  const url = parseUrl(/^https?:/i.test(text) ? text : `https://${text}`);
  const qualifiers = url && /\/(?:01|8006)\/\d{8,18}((?:\/[^/]+\/[^/]+)*)\/?$/.exec(url.pathname)?.[1];
  if (!url || qualifiers === undefined) return undefined;
  const inPath = /^(?:\/[^/]+\/[^/]+)*?\/10\/([^/]+)/.exec(qualifiers)?.[1];
  return inPath === undefined ? (url.searchParams.get('10') ?? undefined) : decodePathPart(inPath);
}

function lotInBrackets(text: string): string | undefined {
  return /[([]10[)\]](.+?)(?=[([]\d{2,4}[)\]]|$)/.exec(text)?.[1]?.split(SEPARATOR)[0];
}

function lotInElements(text: string, isAnnounced: boolean): string | undefined {
  // Bare text that starts with 10 is far likelier a mistyped code, and would verify as some other batch.
  if (text.startsWith('10') && !isAnnounced && !text.includes('\x1d')) return undefined;
  for (let rest of text.split(SEPARATOR)) {
    for (let length = fixedLengthOf(rest); length; length = fixedLengthOf(rest)) {
      if (!/^\d+$/.test(rest.slice(0, length))) return undefined;
      rest = rest.slice(length);
    }
    if (rest.startsWith('10')) return rest.slice(2);
    if (!/^(\d{2}|$)/.test(rest)) return undefined;
  }
  return undefined;
}

function fixedLengthOf(elements: string): number | undefined {
  return FIXED_LENGTHS.find(([identifier]) => identifier.test(elements))?.[1];
}
