import fontkit, { type Font, type Glyph } from '@pdf-lib/fontkit';

/** Ligatures would join the letters of a code. */
export const FONT_FEATURES = { liga: false };

const STAND_IN = '?';
const LEFT_TO_RIGHT =
  /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Zyyy}\p{sc=Zinh}]/u;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;

/** A font that measures text the same for a PDF and for a picture. */
export class Typeface {
  readonly bytes: Uint8Array;
  readonly #font: Font;
  /** Fitting text measures the same words at many sizes, and shaping them is slow. */
  readonly #widths = new Map<string, number>();

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.#font = fontkit.create(bytes);
  }

  get unitsPerEm(): number {
    return this.#font.unitsPerEm;
  }

  canPrint(text: string): boolean {
    return this.printable(text) === onOneLine(text);
  }

  /** The text on one line, with a question mark for each character that cannot be drawn. */
  printable(text: string): string {
    // A line is set in one direction, so mixing the two would print a dose or a number backwards.
    const mayTurn = !/[\p{sc=Latin}\d]/u.test(text);
    return onOneLine(text).replace(/./gu, (character) =>
      (LEFT_TO_RIGHT.test(character) || (mayTurn && RIGHT_TO_LEFT.test(character))) &&
      this.#font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0)
        ? character
        : STAND_IN,
    );
  }

  glyphsOf(text: string): Glyph[] {
    return this.#font.layout(text, { ...FONT_FEATURES }).glyphs;
  }

  widthOf(text: string, size: number): number {
    const units =
      this.#widths.get(text) ?? this.glyphsOf(text).reduce((sum, glyph) => sum + glyph.advanceWidth, 0);
    this.#widths.set(text, units);
    return (units * size) / this.unitsPerEm;
  }
}

export interface Typefaces {
  text: Typeface;
  /** Tells 0 from O, and 1 from I and l. */
  code: Typeface;
}

/** The code face, unless only the other has the code's characters. */
export function faceForCode(faces: Typefaces, code: string): Typeface {
  return faces.code.canPrint(code) ? faces.code : faces.text;
}

function onOneLine(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\p{Cf}\p{Variation_Selector}]/gu, '')
    .replace(/[\s\p{Cc}]/gu, ' ');
}
