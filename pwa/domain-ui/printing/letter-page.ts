import type { Drawing, TextStyle } from './drawing.ts';
import { faceForCode, type Typefaces } from './typeface.ts';
import { breakAnywhere, wrapText } from './wrap-text.ts';
import { POINTS_PER_INCH, writePdf } from './write-pdf.ts';

/* In points, on US Letter. The margins leave room to print it on A4 at the same size. */
const PAGE = { width: 612, height: 792 };
export const [LEFT, RIGHT, TOP, FOOTER] = [54, 558, 54, 724];
const TABLE_END = 704;
const LEADING = 1.3;
export const CELL_PADDING = 7;

export interface LetterPage extends Drawing {
  /** The texts on it that have characters which no font on this device has. */
  unprintable: string[];
}

export interface Span {
  x: number;
  width: number;
  isRightAligned?: boolean;
}

export interface MadePdf extends Pick<LetterPage, 'unprintable'> {
  pdf: Blob;
}

export async function writePages(title: string, drawings: LetterPage[]): Promise<MadePdf> {
  const pages = drawings.map((drawing) => ({ ...PAGE, places: [{ drawing, x: 0, y: 0 }] }));
  return {
    pdf: await writePdf(title, pages, POINTS_PER_INCH),
    unprintable: drawings.flatMap(({ unprintable }) => unprintable),
  };
}

/** Goes on to further pages as the rows need them, each with the table's head. */
export function drawTable<Row>(
  first: LetterPage,
  top: number,
  rows: readonly Row[],
  drawHead: (page: LetterPage, top: number) => number,
  drawRow: (page: LetterPage, top: number, row: Row) => number,
): { pages: LetterPage[]; end: number } {
  let page = first;
  const pages = [page];
  let end = drawHead(page, top);
  for (const row of rows) {
    if (drawRow(blankPage(), end, row) > TABLE_END) {
      pages.push((page = blankPage()));
      end = drawHead(page, TOP);
    }
    end = drawRow(page, end, row);
  }
  return { pages, end };
}

export function blankPage(): LetterPage {
  return { ...PAGE, boxes: [], lines: [], unprintable: [] };
}

/* Each of these returns the height on the page at which it ends. */

export function write(page: LetterPage, text: string, style: TextStyle, span: Span, top: number): number {
  if (!style.face.canPrint(text)) page.unprintable.push(text);
  return writeLines(page, wrapText(style.face.printable(text), style, span.width), style, span, top);
}

/** Every space is kept, which wrapping between words would not do. */
export function writeCode(
  page: LetterPage,
  code: string,
  size: number,
  faces: Typefaces,
  span: Span,
  top: number,
): number {
  const style = { face: faceForCode(faces, code), size };
  const lines = breakAnywhere(style.face.exactly(code, 'batch code'), style, span.width);
  return writeLines(page, lines, style, span, top);
}

function writeLines(page: LetterPage, lines: string[], style: TextStyle, span: Span, top: number): number {
  for (const [index, line] of lines.entries()) {
    const indent = span.isRightAligned ? span.width - style.face.widthOf(line, style.size) : 0;
    page.lines.push({
      ...style,
      text: line,
      x: span.x + indent,
      y: top + style.size * (1 + index * LEADING),
    });
  }
  return top + lines.length * style.size * LEADING;
}

export function rule(page: LetterPage, y: number, height: number): number {
  page.boxes.push({ x: LEFT, y, width: RIGHT - LEFT, height });
  return y + height;
}
