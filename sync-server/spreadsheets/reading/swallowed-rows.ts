import type { Findings } from '../findings.ts';
import { excerptOf } from './grid.ts';

/**
 * Two stray quotation marks, such as ditto marks or inches, make one cell of all the rows between them. That is sound
 * CSV, so it shows only in that the lines of the cell fit the table. `width` is the number of its columns.
 */
export function reportSwallowedRows(
  row: number,
  cells: string[],
  { separator, width }: { separator: string; width: number },
  findings: Findings,
): void {
  const column = cells.findIndex((cell) => cell.includes('\n'));
  const cell = cells[column];
  if (cell === undefined || width < 2) return;
  // As the lines would read if quotation marks meant nothing. Other cells keep to one column each.
  const [first = [], ...later] = cells
    .map((each) => (each.includes('\n') ? each : each.replaceAll(separator, ' ')))
    .join(separator)
    .split('\n')
    .map((line) => line.split(separator));
  const fits = (line: string[]): boolean => line.length === width;
  const isDitto = cell.trim() === '' ? column === 0 : isBetweenLoneMarks(cell, separator);
  const swallowed = isDitto && first.length <= width ? later : fits(first) ? later.filter(fits) : [];
  const line = swallowed.find((each) => each.some((text) => text.trim() !== ''));
  if (!line) return;

  const taken = `“${excerptOf(line.join(separator))}”`;
  if (isDitto || (width > 2 && swallowed.some((each) => areAlike(first, each))))
    findings.problem({
      row,
      message: `A quotation mark in this row opens a cell that takes in what follows, such as ${taken}. Remove the mark, or write out what it stands for.`,
    });
  else findings.note({ row, message: `${taken} is read as part of a quoted cell, and not as a row.` });
}

/** The opening mark was a whole cell, and so was the closing one. */
function isBetweenLoneMarks(cell: string, separator: string): boolean {
  const bare = cell.replaceAll(' ', '');
  return (
    cell.includes(separator) && [bare.at(0), bare.at(-1)].every((end) => end === separator || end === '\n')
  );
}

/** Most columns of two rows hold the same kind of thing, such as a number, a code or words. */
function areAlike(a: string[], b: string[]): boolean {
  const kindOf = (text = ''): string => `${/\d/.test(text)} ${/\p{L}/u.test(text)} ${/\S\s+\S/.test(text)}`;
  return a.filter((text, column) => kindOf(text) === kindOf(b[column])).length > a.length / 2;
}
