import { cellBelow, cellsAfter, cellsAround, valueAbove, valueBelow, type Field } from './fields.ts';
import { isLimit } from './figures.ts';
import { isLabel, labelOf } from './labels.ts';
import { overlapOf, type Cell, type Line } from './layout.ts';
import { columnOf, headingOf, headingOver, VIAL } from './tables.ts';

/** What a certificate prints for one test. */
export interface Row {
  /** The cells that may hold its result, from the top. */
  values: Cell[];
  /** Whether they stand in a column of results, so that even ">98%" is one. */
  isResult: boolean;
  /** The label, the heading and the unit's cell: wherever a unit may be named apart from its number. */
  unitWords: string;
  mark?: 'passed' | 'failed';
}

/** The lines of one cell are closer together than this many type sizes. */
const LINE_HEIGHT = 1.75;

export function markOf(text: string): Row['mark'] {
  const word = text.replace(/^[^a-z]+|[^a-z]+$| (?:- |\().*/gi, '');
  if (/^(?:pass(?:ed)?|conforms?|complies|meets spec\w*)$/i.test(word)) return 'passed';
  return /^(?:fail(?:ed|s)?|does not (?:conform|comply)|out of spec\w*)$/i.test(word) ? 'failed' : undefined;
}

/** `isValue` tells a further line of this test's result from whatever else stands near it. */
export function rowOf(field: Field, isValue: (text: string) => boolean): Row {
  const heading = headingOver(field);
  const beside = cellsBeside(field);
  const marks = new Set(
    beside.flatMap((cell) =>
      heading && columnOf(cell, heading) === 'limit' ? [] : (markOf(cell.text) ?? []),
    ),
  );
  const row = { isResult: false, unitWords: field.words, mark: marks.size === 1 ? [...marks][0] : undefined };
  // In "Quantity: KPV" what follows the label is the analyte, and its result is further along.
  if (field.rest && (isValue(field.rest) || !beside.some(({ text }) => isValue(text))))
    return { ...row, values: [{ ...field.cell, text: field.rest }] };

  const around = cellsAround(field).filter((cell) => isValue(cell.text) && !hasOtherLabel(cell, field));
  const near = beside.some(({ text }) => isValue(text)) ? beside : [...beside, ...around];
  const withLines = (cells: Cell[]): Cell[] => [
    ...new Set(cells.flatMap((cell) => linesWith(cell, field, isValue))),
  ];
  if (heading && near.length > 0) {
    const results = near.filter((cell) => columnOf(cell, heading) === 'result');
    const units = near.filter((cell) => columnOf(cell, heading) === 'unit');
    const unitWords = [field.cell, ...units, ...results.flatMap((cell) => headingOf(cell, heading) ?? [])];
    const others = near.filter((cell) => !['limit', 'method'].includes(columnOf(cell, heading)));
    const isResult = results.some(({ text }) => !markOf(text));
    return {
      ...row,
      isResult,
      values: withLines(isResult ? results : others).map((cell, index) =>
        withVial(cell, results.length > 1 ? index : undefined, heading, isValue),
      ),
      unitWords: unitWords.map(({ text }) => text).join(' '),
    };
  }
  if (near.some(({ text }) => isValue(text))) return { ...row, values: withLines(near) };
  const [above, below] = [valueAbove(field), valueBelow(field)];
  if (above && isValue(above.text) && !(below && isValue(below.text))) return { ...row, values: [above] };
  if (!below) return { ...row, values: withLines(near) };
  // Tests side by side have results under them, unless the figure is as round as a limit.
  const isResult = field.line.length > 2 && /^>? ?\d+[.,](?!0+\D)\d/.test(below.text);
  return { ...row, isResult, values: columnFrom(below, field, isValue) };
}

/** A figure in a column that is headed "Vial 2", or the second of several "per vial", becomes "Vial 2: 99.1%". */
function withVial(
  cell: Cell,
  index: number | undefined,
  heading: Line,
  isValue: (text: string) => boolean,
): Cell {
  const over = headingOf(cell, heading)?.text ?? '';
  const vial = /per vial/i.test(over) && index !== undefined ? `Vial ${index + 1}` : VIAL.exec(over)?.[0];
  const text = `${vial ?? ''}: ${cell.text}`;
  return VIAL.test(text) && isValue(text) ? { ...cell, text } : cell;
}

/** Up to the next label in the line. A test with no limit has "Report" in place of one. */
function cellsBeside(field: Field): Cell[] {
  const cells = cellsAfter(field);
  const end = cells.findIndex(
    ({ text }) =>
      (isLabel(text) && labelOf(text)?.kind !== 'other' && !/^report$/i.test(text)) || text.endsWith(':'),
  );
  return end < 0 ? cells : cells.slice(0, end);
}

/** A cell with the lines above and below it that belong to the same label. */
function linesWith(cell: Cell, field: Field, isValue: (text: string) => boolean): Cell[] {
  if (!isValue(cell.text)) return [cell];
  const column = field.page.flatMap((line) => {
    const cells = line.includes(cell) ? [cell] : line.filter((other) => overlapOf(cell, other) > 0);
    return cells.find(({ text }) => isValue(text)) ?? cells[0] ?? [];
  });
  const follow = (step: number): Cell[] => {
    const lines: Cell[] = [];
    for (let index = column.indexOf(cell) + step, last = cell; ; index += step) {
      const next = column[index];
      if (!next || !isValue(next.text) || Math.abs(next.y - last.y) > LINE_HEIGHT * cell.size) return lines;
      if (hasOtherLabel(next, field)) return lines;
      lines.push((last = next));
    }
  };
  return [...follow(-1).reverse(), cell, ...follow(1)];
}

function hasOtherLabel(cell: Cell, { page, cell: label }: Field): boolean {
  const isRival = (other: Cell): boolean => other !== label && overlapOf(other, label) > 0;
  return page.flat().some((other) => isRival(other) && Math.abs(other.y - cell.y) < 0.8 * cell.size);
}

/** A column under a test's name, with each row's first cell put before its value: "Vial 2: 99.1%". */
function columnFrom(first: Cell, { page }: Field, isValue: (text: string) => boolean): Cell[] {
  const cells = [first];
  for (let next = cellBelow(first, page); next && isValue(next.text); next = cellBelow(next, page))
    cells.push(next);
  return cells.map((cell) => {
    const [name] = page.find((line) => line.includes(cell)) ?? [];
    return name && name !== cell && (cells.length > 1 || isLimit(name.text)) && !isValue(name.text)
      ? { ...cell, text: `${name.text}: ${cell.text}` }
      : cell;
  });
}
