import { labelOf } from './labels.ts';
import { isAligned, overlapOf, partsOf, type Cell, type Line } from './layout.ts';

/** The lines of a wrapped cell are closer together than this many type sizes. */
const WRAPPED_LINE_HEIGHT = 1.35;

/** "Analysis" over "Purity" is a column's heading and its first row. */
const COLUMN_HEADING = /^(?:analysis|test(?:ing)?|results?|assay|value)$/i;

const BROKEN_CODE = /[A-Z\d]-$/;

/** A page whose cells each hold one thing: a wrapped label is made whole, and a run of labels is cut up. */
export function regroup(page: Line[]): Line[] {
  const lines = page.map((line) => line.flatMap(splitAtLabels));
  for (const [index, line] of lines.entries()) {
    for (const cell of line.slice()) {
      const stack = stackFrom(cell, lines.slice(index + 1, index + 7));
      const pieces = [stack, stack.slice(0, 2)].find((cells) => cells.length > 1 && isOneThing(cells));
      if (pieces) join(pieces, lines.slice(index, index + 7));
    }
  }
  return lines.filter((line) => line.length > 0);
}

/** "Sample: KPV; Batch: K-12" is two fields. */
function splitAtLabels(cell: Cell): Cell[] {
  const starts = [0];
  for (const { index } of cell.text.matchAll(/(?<= )[A-Z](?=[^:]{1,30}:)/g)) {
    const [before, after] = [cell.text.slice(starts.at(-1), index), cell.text.slice(index)];
    const label = labelOf(after);
    const isAfterValue = labelOf(before.trim())?.rest || /:.*; $/.test(before);
    const isNext = label && /^\.? ?:/.test(after.slice(label.words.length)) && isAfterValue;
    if (isNext) starts.push(index);
  }
  return starts.length === 1 ? [cell] : partsOf(cell, starts);
}

/** A cell and up to two more that stand tightly under it. */
function stackFrom(first: Cell, linesBelow: Line[]): Cell[] {
  const stack = [first];
  for (const line of linesBelow) {
    const last = stack.at(-1) ?? first;
    const next = line.find((cell) => overlapOf(last, cell) > 0);
    if (!next) continue;
    const isTight =
      next.y - last.y <= WRAPPED_LINE_HEIGHT * last.size && Math.abs(next.size - last.size) < 0.5;
    if (stack.length === 3 || !isTight || !isAligned(last, next) || last.text.endsWith(':')) break;
    stack.push(next);
  }
  return stack;
}

/** A code that is too long for its column wraps after a hyphen. */
function wholeText(cells: Cell[]): string {
  return cells
    .map(({ text }) => (BROKEN_CODE.test(text) ? text : `${text} `))
    .join('')
    .trim();
}

function isOneThing(cells: Cell[]): boolean {
  const text = wholeText(cells);
  if (cells.slice(0, -1).every((cell) => BROKEN_CODE.test(cell.text)))
    return /^[A-Z\d-]+$/.test(cells.at(-1)?.text ?? '');
  if (cells.length === 2 && /\d$/.test(cells[0]?.text ?? '') && /^(?:mg|mcg|%)$/.test(cells[1]?.text ?? ''))
    return true;
  // "Product" over "Purity" is two rows, though "Product purity" is a label.
  const areRows =
    cells.every((cell) => labelOf(cell.text)) &&
    !/ (?:of|by)$/i.test(cells[0]?.text ?? '') &&
    !/^assay$/i.test(cells.at(-1)?.text ?? '');
  const label = labelOf(text);
  if (COLUMN_HEADING.test(cells[0]?.text ?? '') && labelOf(cells[1]?.text ?? '')) return false;
  return (
    !areRows &&
    label !== undefined &&
    (label.rest === '' || label.words.length > text.lastIndexOf(cells.at(-1)?.text ?? ''))
  );
}

/** The whole goes on the line of its value: the last if it has a colon, or else the nearest to its middle. */
function join(pieces: Cell[], lines: Line[]): void {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return;
  const y = last.text.includes(':') ? last.y : (first.y + last.y) / 2;
  const distance = (line: Line): number => Math.abs((line[0]?.y ?? Infinity) - y);
  const [home] = lines.toSorted((a, b) => distance(a) - distance(b));
  const whole = {
    ...first,
    y: home?.[0]?.y ?? y,
    text: wholeText(pieces),
    left: Math.min(...pieces.map(({ left }) => left)),
    right: Math.max(...pieces.map(({ right }) => right)),
  };
  for (const line of lines) {
    const cells = line.filter((cell) => !pieces.includes(cell)).concat(line === home ? whole : []);
    line.splice(0, line.length, ...cells.sort((a, b) => a.left - b.left));
  }
}
