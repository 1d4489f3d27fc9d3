import type { Findings } from '../findings.ts';
import { excerptOf, isFilled } from './grid.ts';
import type { Table } from './read-table.ts';

const DITTO = /^(["“”„″〃]|''|-"-|ditto|same as above)$/i;
/** Text that a person wrote for another is kept as it is. */
const FREE_TEXT = new Set(['notes', 'staffNote']);

/** Puts the cell above in the place of each ditto mark. */
export function fillDittoMarks({ rows, columns }: Table, findings: Findings): void {
  for (const { name, index } of columns) {
    if (FREE_TEXT.has(name)) continue;
    for (const [position, { number: row, cells }] of rows.entries()) {
      const cell = cells[index];
      if (typeof cell !== 'string' || !DITTO.test(cell)) continue;
      const before = rows[position - 1];
      const above = before?.number === row - 1 ? (before.cells[index] ?? '') : '';
      cells[index] = above;
      if (isFilled(above)) {
        const message = `The ditto mark is read as the cell above, “${excerptOf(above)}”.`;
        findings.noteOnce({ row, column: name, message }, `ditto in ${name}`);
      } else findings.problem({ row, column: name, message: 'This ditto mark has no value above it.' });
    }
  }
}
