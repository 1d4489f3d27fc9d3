import textFontUrl from 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf?url';
import codeFontUrl from 'dejavu-fonts-ttf/ttf/DejaVuSansMono-Bold.ttf?url';
import { deviceFontsAfter } from './device-fonts.ts';
import { Typeface, type Typefaces } from './typeface.ts';

let loaded: Typefaces | undefined;

/** The service worker holds both fonts, so this needs no connection. */
export async function loadTypefaces(): Promise<Typefaces> {
  if (loaded) return loaded;
  const [text, code] = await Promise.all([
    loadTypeface('Printed text', textFontUrl),
    loadTypeface('Printed code', codeFontUrl),
  ]);
  return (loaded = { text, code });
}

async function loadTypeface(family: string, url: string): Promise<Typeface> {
  const bytes = await (await fetch(url)).arrayBuffer();
  // A browser that forbids web fonts can still print all that the bundled ones have.
  const device = await deviceFontsAfter(family, bytes).catch(() => undefined);
  return new Typeface(new Uint8Array(bytes), device);
}
