import fontkit, { type Font, type Glyph } from '@pdf-lib/fontkit';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { DeviceFonts } from './device-fonts.ts';
import type { Box, PlacedText } from './geometry.ts';

/** Ligatures would join the letters of a code. */
export const FONT_FEATURES = { liga: false };

const STAND_IN = '?';
const LEFT_TO_RIGHT =
  /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Zyyy}\p{sc=Zinh}]/u;
/** They have no ink of their own, but choose the shapes of their neighbours. */
const SHAPERS = /[\p{Join_Control}\p{Variation_Selector}]/u;

/** A font that measures text the same for a PDF and for a picture. A line that is beyond it goes to the device's fonts. */
export class Typeface {
  readonly bytes: Uint8Array;
  readonly #font: Font;
  readonly #device: DeviceFonts | undefined;
  /** Fitting text measures the same words at many sizes, and shaping them is slow. */
  readonly #widths = new Map<string, number>();

  constructor(bytes: Uint8Array, device?: DeviceFonts) {
    this.bytes = bytes;
    this.#font = fontkit.create(bytes);
    this.#device = device;
  }

  get unitsPerEm(): number {
    return this.#font.unitsPerEm;
  }

  /** Whether the bundled font alone can set it. */
  canSet(text: string): boolean {
    return Array.from(text).every((character) => this.#hasOwn(character));
  }

  canPrint(text: string): boolean {
    return this.#missingFrom(text).length === 0;
  }

  /** The text on one line, with a question mark for each character that no font here has. Never for a code. */
  printable(text: string): string {
    const missing = this.#missingFrom(text);
    return Array.from(this.#onOneLine(text), (each) => (missing.includes(each) ? STAND_IN : each)).join('');
  }

  /** A code with other characters would be another code, so it is printed whole or refused. */
  exactly(code: string, noun: string): string {
    const missing = this.#missingFrom(code);
    if (missing.length === 0) return this.#onOneLine(code);
    throw new Refusal(
      'invalid',
      `This device has no font for “${missing.join('')}” in the ${noun} ${code}, so it cannot print it. Use a device that shows it properly.`,
    );
  }

  /** The dots of a line that is set by the device's fonts. Undefined for one that is this font's own. */
  traced(line: PlacedText, dotsPerUnit: number): Box[] | undefined {
    return this.canSet(line.text) ? undefined : this.#device?.trace(line, dotsPerUnit);
  }

  glyphsOf(text: string): Glyph[] {
    return this.#font.layout(text, { ...FONT_FEATURES }).glyphs;
  }

  widthOf(text: string, size: number): number {
    const width = this.#widths.get(text) ?? this.#measure(text);
    this.#widths.set(text, width);
    return width * size;
  }

  #measure(text: string): number {
    if (this.#device && !this.canSet(text)) return this.#device.widthOf(text);
    return this.glyphsOf(text).reduce((sum, glyph) => sum + glyph.advanceWidth, 0) / this.unitsPerEm;
  }

  /** It sets a line in one direction and joins no letters, so other scripts are left to the device. */
  #hasOwn(character: string): boolean {
    return (
      LEFT_TO_RIGHT.test(character) &&
      !SHAPERS.test(character) &&
      this.#font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0)
    );
  }

  #missingFrom(text: string): string[] {
    return [...new Set(this.#onOneLine(text))].filter(
      (character) => !(this.#hasOwn(character) || SHAPERS.test(character) || this.#device?.has(character)),
    );
  }

  #onOneLine(text: string): string {
    return text
      .normalize('NFC')
      .replace(/[\p{Cf}\p{Variation_Selector}]/gu, (each) => (this.#device && SHAPERS.test(each) ? each : ''))
      .replace(/[\s\p{Cc}]/gu, ' ');
  }
}

export interface Typefaces {
  text: Typeface;
  /** Tells 0 from O, and 1 from I and l. */
  code: Typeface;
}

/** The code face, unless only the other has the code's characters. */
export function faceForCode(faces: Typefaces, code: string): Typeface {
  return !faces.code.canPrint(code) && faces.text.canPrint(code) ? faces.text : faces.code;
}
