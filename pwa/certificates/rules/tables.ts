import { cellsAfter, cellsAround, type Field } from './fields.ts';
import { overlapOf, type Cell, type Line } from './layout.ts';

type Column = 'result' | 'limit' | 'unit' | 'method' | 'other';

export const VIAL = /^(?:vial|sample|replicate|rep|run|unit|test) ?#? ?\d+\b/i;

const HEADINGS: [Column, RegExp][] = [
  ['result', new RegExp(`${VIAL.source}(?: ?\\(.*\\))?$`, 'i')],
  [
    'result',
    /^(?:(?:test|actual|analytical|analysis|batch|reported|measured|observed) )?(?:results?|values?|findings?|found|measured|observed|observations?|actual|obtained)(?: obtained| found)?\b(?!.*:)(?: ?\(.*\))?$/i,
  ],
  [
    'limit',
    /^(?:spec(?:ification)?s?\.?|specified|(?:min|max)(?:imum|\.)?|standards?|(?:\w+ )?limits?|(?:acceptance )?criteri(?:a|on)|acceptance|requirements?|reference|expected|target|threshold|range|label claim|lo[dq])(?: ?\(.*\)| range| value)?$/i,
  ],
  ['unit', /^(?:units?|uom)$/i],
  ['method', /^(?:(?:test|analytical) )?(?:method|technique)s?$/i],
];

function columnNamed(text: string): Column {
  return HEADINGS.find(([, pattern]) => pattern.test(text))?.[0] ?? 'other';
}

/** The heading of the table of results that a field is a row of. */
export function headingOver(field: Field): Line | undefined {
  const { page, line, cell } = field;
  let lastY = cell.y;
  for (const above of page.slice(0, page.indexOf(line)).reverse()) {
    const y = above[0]?.y ?? 0;
    if (lastY - y > 6 * cell.size) return undefined;
    lastY = y;
    const results = above.filter(({ text }) => columnNamed(text) === 'result');
    const limits = above.filter(({ text }) => columnNamed(text) === 'limit');
    const isHeading =
      (results.length > 0 && limits.length > 0) ||
      (above.length > 1 && !above.some(({ text }) => /^[<>≤≥]? ?\d/.test(text)));
    if (isHeading && [...results, ...limits].some(({ left }) => left > cell.left + cell.size)) return above;
  }
  return undefined;
}

export function isInResultsTable(field: Field): boolean {
  const heading = headingOver(field);
  const cells = [...cellsAfter(field), ...cellsAround(field)];
  return heading !== undefined && cells.some((cell) => columnOf(cell, heading) === 'result');
}

export function headingOf(cell: Cell, heading: Line): Cell | undefined {
  return heading.toSorted((a, b) => overlapOf(cell, b) - overlapOf(cell, a))[0];
}

export function columnOf(cell: Cell, heading: Line): Column {
  return columnNamed(headingOf(cell, heading)?.text ?? '');
}
