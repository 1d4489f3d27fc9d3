import { doublesAt, floatsAt, withMemory, type Pdfium } from './pdfium.ts';

/** One character, in points, on a page that is turned so that its text is upright. `y` is its baseline, and grows downwards. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

/** A full page of small print has about 10,000. */
const MAX_GLYPHS = 30_000;
const INVISIBLE = 3;

/** In the order in which they were drawn. Text at another angle than most is a watermark or a chart's axis, and is left out. */
export function glyphsOf(pdfium: Pdfium, page: number): Glyph[] {
  const text = pdfium._FPDFText_LoadPage(page);
  const byAngle = new Map<number, Glyph[]>();
  try {
    const count = Math.min(pdfium._FPDFText_CountChars(text), MAX_GLYPHS);
    withMemory(pdfium, 32, (scratch) => {
      for (let index = 0; index < count; index++) {
        if (!isPrinted(pdfium, text, index)) continue;
        const { degrees, ...glyph } = glyphAt(pdfium, text, index, scratch);
        const glyphs = byAngle.get(degrees) ?? [];
        glyphs.push(glyph);
        byAngle.set(degrees, glyphs);
      }
    });
  } finally {
    pdfium._FPDFText_ClosePage(text);
  }
  return [...byAngle.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

/** Invisible text is what a scanner's OCR guessed, and it misreads digits. */
function isPrinted(pdfium: Pdfium, text: number, index: number): boolean {
  return (
    !pdfium._FPDFText_IsGenerated(text, index) &&
    pdfium._FPDFTextObj_GetTextRenderMode(pdfium._FPDFText_GetTextObject(text, index)) !== INVISIBLE
  );
}

function glyphAt(pdfium: Pdfium, text: number, index: number, scratch: number): Glyph & { degrees: number } {
  pdfium._FPDFText_GetMatrix(text, index, scratch);
  const [a = 1, b = 0, c = 0, d = 1] = floatsAt(pdfium, scratch, 4);
  pdfium._FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
  const [x = 0, y = 0] = doublesAt(pdfium, scratch, 2);
  pdfium._FPDFText_GetLooseCharBox(text, index, scratch);
  const [left = 0, top = 0, right = 0, bottom = 0] = floatsAt(pdfium, scratch, 4);

  // A negative size turns the text upside down.
  const size = pdfium._FPDFText_GetFontSize(text, index);
  const degrees = (Math.round((Math.atan2(b * size, a * size) * 180) / Math.PI) + 360) % 360;
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return {
    degrees,
    text: characterOf(pdfium._FPDFText_GetUnicode(text, index)),
    left: x * cos + y * sin,
    right: Math.max(left * cos, right * cos) + Math.max(top * sin, bottom * sin),
    y: x * sin - y * cos,
    size: Math.abs(size) * Math.hypot(c, d),
  };
}

function characterOf(code: number): string {
  // PDFium's code for a hyphen at the end of a line.
  if (code === 2) return '-';
  if (code === 9 || code === 10 || code === 13) return ' ';
  const isCharacter = code >= 32 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isCharacter ? String.fromCodePoint(code) : '\ufffd';
}
