import { decodePathPart, parseUrl } from '../values/parse-url.ts';
import { gs1Lot, withoutSymbology } from './gs1.ts';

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
  const text = withoutSymbology(scanned);
  if (text === '') return undefined;
  const byCode = async (code: string | undefined): Promise<Found | undefined> =>
    code ? directory.byCode(code) : undefined;
  return (
    (text === scanned.trim() ? undefined : await byCode(scanned.trim())) ??
    (await byCode(text)) ??
    (await byCode(codeInAddress(text))) ??
    (/[./]/.test(text) ? await directory.byShortLink(linkKeyOf(text)) : undefined) ??
    (await byCode(gs1Lot(scanned)))
  );
}

/** The batch code that a vial's address or GS1 barcode holds, whether or not a batch has it. */
export function codeInLabel(scanned: string): string | undefined {
  return codeInAddress(scanned) ?? gs1Lot(scanned);
}

/** A link without its scheme or trailing slash. Shorteners tell `aB3` from `ab3`, so only the host loses its case. */
export function linkKeyOf(link: string): string {
  return link
    .trim()
    .replace(/^https?:\/\//i, '')
    .replace(/^[^/]+/, (host) => host.toLowerCase())
    .replace(/\/$/, '');
}

export function codeInAddress(scanned: string): string | undefined {
  const text = withoutSymbology(scanned);
  const address = /^[a-z]+:\/\//i.test(text) ? text : `https://${text}`;
  const url = parseUrl(address);
  if (!url) return undefined;
  const { pathname, searchParams } = url;
  if (/\/verify-batch\/?$/i.test(pathname)) return searchParams.get('code') ?? undefined;
  const escaped = /\/(?:v|verify)\/(.+?)\/?$/i.exec(pathname)?.[1];
  return escaped === undefined ? undefined : decodePathPart(escaped);
}
