import { parseUrl } from '../values/parse-url.ts';
interface CodeDirectory<Found> {
  byCode(code: string): Promise<Found | undefined>;
  byShortLink(linkKey: string): Promise<Found | undefined>;
}

/**
 * Reads whatever was typed or scanned, in this order: an exact code, a verify address on any host, a batch's
 * stored short link, a GS1 lot. It never opens an address.
 */
export async function resolveCode<Found>(
  scanned: string,
  directory: CodeDirectory<Found>,
): Promise<Found | undefined> {
  const text = scanned.trim();
  if (text === '') return undefined;
  const byCode = async (code: string | undefined): Promise<Found | undefined> =>
    code ? directory.byCode(code) : undefined;
  return (
    (await byCode(text)) ??
    (await byCode(codeInAddress(text))) ??
    (/[./]/.test(text) ? await directory.byShortLink(linkKeyOf(text)) : undefined) ??
    (await byCode(gs1Lot(text)))
  );
}

/** A link without its scheme or trailing slash. Shorteners tell `aB3` from `ab3`, so only the host loses its case. */
export function linkKeyOf(link: string): string {
  return link
    .trim()
    .replace(/^https?:\/\//i, '')
    .replace(/^[^/]+/, (host) => host.toLowerCase())
    .replace(/\/$/, '');
}

export function codeInAddress(text: string): string | undefined {
  const address = /^[a-z]+:\/\//i.test(text) ? text : `https://${text}`;
  const url = parseUrl(address);
  if (!url) return undefined;
  const { pathname, searchParams } = url;
  if (/\/verify-batch\/?$/i.test(pathname)) return searchParams.get('code') ?? undefined;
  const escaped = /\/(?:v|verify)\/(.+?)\/?$/i.exec(pathname)?.[1];
  return escaped === undefined ? undefined : decodePathPart(escaped);
}

/** A stray `%` is taken as it stands. */
function decodePathPart(escaped: string): string {
  try {
    return decodeURIComponent(escaped);
  } catch {
    return escaped;
  }
}

const GROUP_SEPARATOR = '\x1d';

/** GS1 elements whose length follows from their first two digits, those digits included. */
const FIXED_LENGTHS: Record<string, number> = {
  '00': 20,
  '01': 16,
  '02': 16,
  '11': 8,
  '12': 8,
  '13': 8,
  '15': 8,
  '16': 8,
  '17': 8,
  '20': 4,
};

/** The lot (application identifier 10) of a GS1 element string, raw or bracketed, or of a Digital Link. */
function gs1Lot(text: string): string | undefined {
  const written = /\(10\)([^(]+)/.exec(text) ?? /\/01\/\d{8,14}\/(?:22\/[^/]+\/)?10\/([^/?#]+)/.exec(text);
  if (written?.[1]) return decodePathPart(written[1]);

  const elements = text.replace(/^\][A-Za-z]\d/, '');
  // Bare text that starts with 10 is far likelier a mistyped code, and would verify as some other batch.
  if (elements === text && text.startsWith('10') && !text.includes(GROUP_SEPARATOR)) return undefined;
  for (let rest of elements.split(GROUP_SEPARATOR)) {
    for (let length = FIXED_LENGTHS[rest.slice(0, 2)]; length; length = FIXED_LENGTHS[rest.slice(0, 2)]) {
      if (!/^\d+$/.test(rest.slice(0, length))) return undefined;
      rest = rest.slice(length);
    }
    if (rest.startsWith('10')) return rest.slice(2);
  }
  return undefined;
}
