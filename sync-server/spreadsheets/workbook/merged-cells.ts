import type { WorkbookMeter } from '../limits/workbook-meter.ts';
import { isFilled, type GridRow } from '../reading/grid.ts';
import { positionOf } from './addresses.ts';

/** A cell that is merged down several rows shows its value beside each, though only the first holds it. */
export function fillMergedCells(rows: GridRow[], ranges: string[], meter: WorkbookMeter): void {
  if (ranges.length === 0) return;
  const indexes = new Map(rows.map(({ number }, index) => [number, index]));
  for (const range of ranges) {
    const [first, last] = range.split(':').map(positionOf);
    const top = first && indexes.get(first.row);
    if (!first || !last || top === undefined) continue;
    const { column } = first;
    const cell = rows[top]?.cells[column] ?? '';
    if (!isFilled(cell)) continue;
    for (let index = top + 1, row = rows[index]; row && row.number <= last.row; row = rows[++index]) {
      meter.holdValue(1);
      meter.show(typeof cell === 'string' ? cell.length : 1);
      while (row.cells.length < column) row.cells.push('');
      row.cells[column] = cell;
      (row.mergedColumns ??= []).push(column);
    }
  }
}
