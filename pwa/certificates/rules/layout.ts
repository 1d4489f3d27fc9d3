import type { Glyph } from '../pdf/glyphs.ts';

/** Words that stand together on one baseline, such as a label or a table's cell. */
export type Cell = Glyph;

/** Cells at one height, from left to right. */
export type Line = Cell[];

// Gaps, as parts of the type size.
const WORD_GAP = 0.17;
const CELL_GAP = 0.8;
const OVERLAP = -0.35;
const SAME_LINE = 0.45;

/** A page's lines, from the top. */
export function linesOf(glyphs: Glyph[]): Line[] {
  // Joining in drawing order first keeps apart two texts that are printed over each other.
  const runs = joinNeighbours(glyphs).sort((a, b) => a.y - b.y);
  const lines: Line[] = [];
  for (const run of runs) {
    const line = lines.at(-1);
    if (line?.[0] && isLevel(line[0], run)) line.push(run);
    else lines.push([run]);
  }
  return lines
    .map((line) =>
      joinNeighbours(line.sort((a, b) => a.left - b.left))
        .flatMap(splitAtBars)
        .map(tidy),
    )
    .map((line) => line.filter(({ text }) => text))
    .filter((line) => line.length > 0);
}

function joinNeighbours(pieces: Glyph[]): Cell[] {
  const cells: Cell[] = [];
  let isAfterSpace = false;
  for (const piece of pieces) {
    if (!piece.text.trim()) {
      isAfterSpace = true;
      continue;
    }
    const last = cells.at(-1);
    if (last && continues(last, piece)) {
      const isNewWord = isAfterSpace || piece.left - last.right > WORD_GAP * piece.size;
      last.text += (isNewWord ? ' ' : '') + piece.text;
      last.right = Math.max(last.right, piece.right);
    } else cells.push({ ...piece });
    isAfterSpace = false;
  }
  return cells;
}

function continues(cell: Cell, piece: Glyph): boolean {
  const gap = (piece.left - cell.right) / Math.min(cell.size, piece.size);
  // The letters of a ligature share one box.
  const isLigature = piece.text.length === 1 && Math.abs(piece.right - cell.right) < 0.01;
  return isLevel(cell, piece) && gap < CELL_GAP && (gap > OVERLAP || isLigature);
}

function isLevel(a: Cell, b: Cell): boolean {
  return Math.abs(a.y - b.y) <= SAME_LINE * Math.min(a.size, b.size);
}

/** "Lot: A1 | Date: 2026-03-14" is two cells, and so is "Purity ...... 99.1%". */
function splitAtBars(cell: Cell): Cell[] {
  const starts = [...cell.text.matchAll(/[|•·]|\.{4,}/g)].map((bar) => bar.index + bar[0].length);
  return starts.length > 0 ? partsOf(cell, [0, ...starts]) : [cell];
}

/** Cuts a cell at those places in its text, and drops what separated the parts. Their widths are estimates. */
export function partsOf(cell: Cell, starts: number[]): Cell[] {
  const placeOf = (index: number): number =>
    cell.left + ((cell.right - cell.left) * index) / cell.text.length;
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? cell.text.length;
    const text = cell.text.slice(start, end).replace(/ ?\.{4,}$|[\s|•·;,]+$/, '');
    return { ...cell, text, left: placeOf(start), right: placeOf(end) };
  });
}

function tidy(cell: Cell): Cell {
  const text = cell.text
    .normalize('NFKC')
    .replace(/[\u00ad\u2010-\u2015\u2212]/g, '-')
    .replace(/[\p{Cf}【】]/gu, '');
  return { ...cell, text: text.trim().replace(/^: ?/, '') };
}

export function textOf(cells: Cell[]): string {
  return cells.map(({ text }) => text).join(' ');
}

/** By their left edges, their right edges or their middles. */
export function isAligned(a: Cell, b: Cell): boolean {
  const offsets = [a.left - b.left, a.right - b.right, (a.left + a.right - b.left - b.right) / 2];
  return offsets.some((offset) => Math.abs(offset) < a.size);
}

/** How far two cells share a column. It is negative for a gap between them. */
export function overlapOf(a: Cell, b: Cell): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}
