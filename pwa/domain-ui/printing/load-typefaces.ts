import textFontUrl from 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf?url';
import codeFontUrl from 'dejavu-fonts-ttf/ttf/DejaVuSansMono-Bold.ttf?url';
import { Typeface, type Typefaces } from './typeface.ts';

/** The service worker holds both fonts, so this needs no connection. */
export async function loadTypefaces(): Promise<Typefaces> {
  const [text, code] = await Promise.all([loadTypeface(textFontUrl), loadTypeface(codeFontUrl)]);
  return { text, code };
}

async function loadTypeface(url: string): Promise<Typeface> {
  const response = await fetch(url);
  return new Typeface(new Uint8Array(await response.arrayBuffer()));
}
