import { formatDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import type { TextLine, TextStyle } from '../printing/drawing.ts';
import type { Box } from '../printing/geometry.ts';
import { faceForCode, type Typeface, type Typefaces } from '../printing/typeface.ts';
import { breakAnywhere, wrapText } from '../printing/wrap-text.ts';
import type { Resolution } from './label-stock.ts';

export interface LabelText {
  name: string;
  dose: string;
  batchCode: string;
  expiryDate: CalendarDate;
  /** These two are printed where there is room. */
  shopName?: string;
  storageLine?: string;
}

export interface FittedText {
  lines: TextLine[];
  isNameShortened: boolean;
  /** What there was no room for. */
  leftOut: Extra[];
}

type Extra = 'storageLine' | 'shopName';
type Line = TextStyle & { text: string };

const [SMALLEST_POINTS, LARGEST_POINTS] = [4.5, 14];
/** Below this a 0 can pass for an 8 on thermal paper, so a code shrinks further only for want of width. */
const CODE_POINTS = 6;
const LEADING = 1.16;
const ASCENT = 0.86;
/** The size of the small print, as a share of the product's. */
const SMALL_PRINT = 0.78;
const MOST_PRODUCT_LINES = 4;

/**
 * The largest text that fits. For want of room the small print runs on in shared lines, then the shop's name goes, then
 * the storage line. Only the product's name is ever shortened, and only after that.
 */
export function fitText(
  text: LabelText,
  area: Box,
  dpi: Resolution,
  faces: Typefaces,
): FittedText | undefined {
  const dots = (points: number): number => Math.ceil((points * dpi) / 72);
  const smallest = dots(SMALLEST_POINTS);
  if (area.width < smallest * 5) return undefined;
  const [name, dose] = [faces.text.printable(text.name), faces.text.printable(text.dose)];
  const codeFace = faceForCode(faces, text.batchCode);
  const code = codeFace.exactly(text.batchCode, 'batch code');

  /** Up to `wanted`, as large as lets every piece have a line to itself. */
  function sizeFor(face: Typeface, pieces: string[], wanted: number): number {
    const widest = Math.max(...pieces.map((piece) => face.widthOf(piece, 1)));
    return Math.max(smallest, Math.floor(Math.min(wanted, area.width / widest)));
  }
  const styled = (lines: string[], style: TextStyle): Line[] =>
    lines.map((line) => ({ ...style, text: line }));
  const productStyle = (size: number): TextStyle => ({ face: faces.text, size, isBold: true });
  const productLines = (product: string, size: number): Line[] =>
    styled(wrapText(product, productStyle(size), area.width), productStyle(size));
  const required = [`EXP ${formatDate(text.expiryDate)}`, 'For research use only'];
  function linesBelow(size: number, extras: Extra[] = [], runsOn = false): Line[] {
    const codeStyle = { face: codeFace, size: sizeFor(codeFace, [code], Math.max(size, dots(CODE_POINTS))) };
    const smallStyle = { face: faces.text, size: sizeFor(faces.text, required, size * SMALL_PRINT) };
    const pieces = [...required, ...extras.map((extra) => faces.text.printable(text[extra]?.trim() ?? ''))];
    const smallPrint = runsOn ? joinedToFit(pieces, smallStyle, area.width) : pieces;
    return [
      ...styled(breakAnywhere(code, codeStyle, area.width), codeStyle),
      ...smallPrint.flatMap((line) => styled(wrapText(line, smallStyle, area.width), smallStyle)),
    ];
  }

  const product = `${name} ${dose}`;
  function largest(extras: Extra[], runsOn: boolean): TextLine[] | undefined {
    for (let size = sizeFor(faces.text, product.split(' '), dots(LARGEST_POINTS)); size >= smallest; size--) {
      const [above, below] = [productLines(product, size), linesBelow(size, extras, runsOn)];
      // A product that wraps is worth a larger size only while the code can be as large.
      const isBalanced =
        above.length === 1 || (above.length <= MOST_PRODUCT_LINES && size <= (below[0]?.size ?? 0) * 1.1);
      if ((isBalanced || size === smallest) && heightOf([...above, ...below]) <= area.height)
        return placed([...above, ...below], area);
    }
    return undefined;
  }

  const wanted = (['storageLine', 'shopName'] as const).filter((extra) => text[extra]?.trim());
  for (let count = wanted.length; count >= 0; count--) {
    const extras = wanted.slice(0, count);
    const lines = largest(extras, false) ?? (count > 0 ? largest(extras, true) : undefined);
    if (lines) return { lines, isNameShortened: false, leftOut: wanted.slice(count) };
  }

  const below = linesBelow(smallest);
  const characters = Array.from(name);
  for (let kept = characters.length - 1; kept >= 3; kept--) {
    const shortened = `${characters.slice(0, kept).join('').trimEnd()}… ${dose}`;
    const lines = [...productLines(shortened, smallest), ...below];
    if (heightOf(lines) <= area.height)
      return { lines: placed(lines, area), isNameShortened: true, leftOut: wanted };
  }
  return undefined;
}

/** Each piece joins the first line that has room for the whole of it. */
function joinedToFit(pieces: string[], { face, size }: TextStyle, width: number): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const index = lines.findIndex((line) => face.widthOf(`${line} · ${piece}`, size) <= width);
    if (index < 0) lines.push(piece);
    else lines[index] += ` · ${piece}`;
  }
  return lines;
}

function heightOf(lines: Line[]): number {
  return lines.reduce((sum, { size }) => sum + Math.round(size * LEADING), 0);
}

/** Centred from top to bottom, with every baseline on a whole dot. */
function placed(lines: Line[], area: Box): TextLine[] {
  const top = area.y + Math.floor((area.height - heightOf(lines)) / 2);
  return lines.map((line, index) => ({
    ...line,
    x: area.x,
    y: top + heightOf(lines.slice(0, index)) + Math.round(line.size * ASCENT),
  }));
}
