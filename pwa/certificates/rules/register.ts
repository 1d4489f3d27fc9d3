import { isLabel, labelOf } from './labels.ts';
import { overlapOf, textOf, type Line } from './layout.ts';

const LOT = /^(?:lot|batch)$/;

/** A table with a row for each lot becomes a page for each, with that row alone. Any other page stays whole. */
export function sheetsOfRegister(page: Line[]): Line[][] {
  const start = page.findIndex(
    (line) => columnOf(line, /^(?:purity|content)$/) >= 0 && columnOf(line, LOT) >= 0,
  );
  const heading = page[start];
  if (!heading) return [page];
  const below = page.slice(start + 1);
  const end = below.findIndex((line) => !fits(line, heading));
  const rows = end < 0 ? below : below.slice(0, end);
  const after = below.slice(rows.length);
  const lots = new Set(rows.map((row) => row[columnOf(heading, LOT)]?.text));
  // A figure outside the rows belongs to one of them, and rows that share a lot may be its vials.
  const isNeat = lots.size === rows.length && !after.some((line) => /\d ?(?:mg|%)/i.test(textOf(line)));
  if (rows.length < 2 || !isNeat) return [page];
  return rows.map((row) => [...page.slice(0, start + 1), moveTo(row, rows[0]?.[0]?.y ?? 0), ...after]);
}

function columnOf(heading: Line, kind: RegExp): number {
  return heading.findIndex(({ text }) => isLabel(text) && kind.test(labelOf(text)?.kind ?? ''));
}

/** One cell under each heading, and under no other. */
function fits(row: Line, heading: Line): boolean {
  return (
    row.length === heading.length &&
    row.every(
      (cell, column) =>
        !isLabel(cell.text) &&
        heading.every((over, index) => overlapOf(cell, over) > 0 === (index === column)),
    )
  );
}

function moveTo(row: Line, y: number): Line {
  return row.map((cell) => ({ ...cell, y }));
}
