import { isLabel, labelOf, type Label, type LabelKind } from './labels.ts';
import { isAligned, overlapOf, textOf, type Cell, type Line } from './layout.ts';

/** A label, and where it stands on its page. */
export interface Field extends Label {
  cell: Cell;
  line: Line;
  page: Line[];
}

/** How far under its label a value may stand, in type sizes. */
const MAX_DROP = 4;

export function fieldsOf(page: Line[]): Field[] {
  return page.flatMap((line) =>
    line.flatMap((cell) => {
      const label = labelOf(cell.text);
      return label ? { ...label, cell, line, page } : [];
    }),
  );
}

export function cellsAfter({ cell, line }: Field): Cell[] {
  return line.slice(line.indexOf(cell) + 1);
}

/** The nearest cell under one, if it is close enough to belong to it. */
export function cellBelow(cell: Cell, page: Line[]): Cell | undefined {
  for (const line of page) {
    const below = line.find((other) => other.y > cell.y + cell.size / 2 && overlapOf(cell, other) > 0);
    if (below) return below.y - cell.y <= MAX_DROP * Math.max(cell.size, below.size) ? below : undefined;
  }
  return undefined;
}

/** The value under a label, where the layout is of that kind. */
export function valueBelow(field: Field): Cell | undefined {
  const { cell, page, rest } = field;
  const below = cellBelow(cell, page);
  if (rest || !below || !isAligned(cell, below) || isLabel(below.text)) return undefined;
  if (isRegister(field)) return undefined;
  const [next] = cellsAfter(field);
  if (!next || isLabel(next.text)) return below;
  if (cell.text.endsWith(':')) return undefined;
  // Small captions over larger values, where the next caption is one that is not listed.
  return below.size > cell.size * 1.05 && next.size < below.size && !/\d/.test(next.text) ? below : undefined;
}

/** A large figure over its caption, unless it has a caption of its own above it. */
export function valueAbove({ cell, page }: Field): Cell | undefined {
  const over = (lower: Cell): Cell | undefined =>
    page
      .flat()
      .findLast((other) => other.y < lower.y && isAligned(other, lower) && cellBelow(other, page) === lower);
  const above = over(cell);
  if (!above || above.size < 1.3 * cell.size || cell.y - above.y > 1.5 * above.size) return undefined;
  return !/^\d/.test(above.text) || (over(above)?.size ?? Infinity) < above.size ? undefined : above;
}

/** A heading over a row for each of several samples, whose values must not be mixed. */
function isRegister({ line, page }: Field): boolean {
  const namesSample = ({ text }: Cell): boolean =>
    /^(?:lot|batch|jobNumber|reportNumber)$/.test(labelOf(text)?.kind ?? '');
  const rows = page.slice(page.indexOf(line) + 1).slice(0, 2);
  const isRow = (row: Line): boolean =>
    row.length > (line.every(({ text }) => isLabel(text)) ? 1 : 2) &&
    !row.some(({ text }) => isLabel(text)) &&
    /\d/.test(textOf(row));
  return line.some(namesSample) && rows.length === 2 && rows.every(isRow);
}

/** A label that is centred on an even number of lines is level with none of them. */
export function cellsAround({ cell, line, page }: Field): Cell[] {
  return page
    .flatMap((other) => (other === line ? [] : other))
    .filter((other) => other.left > cell.right && Math.abs(other.y - cell.y) < cell.size);
}

/** A field's value: in its own cell, under it, next in its line, or wrapped around its line. */
export function valueOf(field: Field): Cell | undefined {
  const [next, afterNext] = cellsAfter(field);
  if (field.rest) return withNeighbour({ ...field.cell, text: field.rest }, next);
  const [upper, lower] = cellsAround(field).filter(({ right }) => right < (next?.left ?? Infinity));
  if (upper && lower && upper.y < field.cell.y && lower.y > field.cell.y && isAligned(upper, lower))
    if (isPlain(upper) && isPlain(lower)) return { ...upper, text: `${upper.text} ${lower.text}` };
  return valueBelow(field) ?? (next && isPlain(next) ? withNeighbour(next, afterNext) : undefined);
}

function isPlain({ text }: Cell): boolean {
  return !isLabel(text) && !/^[a-z #.]+: /i.test(text);
}

/** Two spaces inside a value make two cells of it. */
function withNeighbour(cell: Cell, next: Cell | undefined): Cell {
  const isSameValue =
    next && next.left - cell.right < 1.6 * cell.size && isPlain(next) && !labelOf(next.text);
  return isSameValue ? { ...cell, text: `${cell.text} ${next.text}` } : cell;
}

export function textsOf(fields: Field[], ...kinds: LabelKind[]): string[] {
  return kinds.flatMap((kind) =>
    fields.filter((field) => field.kind === kind).flatMap((field) => valueOf(field)?.text ?? []),
  );
}

/** The value that all agree on. Where they differ, any choice could be the wrong one. */
export function agreed<T>(values: T[]): T | undefined {
  return new Set(values.map((value) => JSON.stringify(value).toLowerCase())).size === 1
    ? values[0]
    : undefined;
}
