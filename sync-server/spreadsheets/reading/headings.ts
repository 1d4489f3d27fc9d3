import { columnsFor, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { Cell } from './grid.ts';

interface Meaning {
  name: string;
  /** Where two headings could be one column, the lower rank is it. */
  rank: number;
}

/** `Order #`, `order_no` and `orderNumber` are one heading. */
function keyOf(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/#|(?<![a-z])(no|nr|num)(?![a-z])/g, 'number')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Tells which column of a kind a heading means, whatever its case, spacing or bracketed unit. */
export function headingReader(kind: SheetKind): (heading: Cell) => Meaning | undefined {
  const meanings = new Map<string, Meaning>();
  for (const [name, { label, aliases }] of Object.entries(columnsFor(kind))) {
    for (const [index, alias] of aliases.entries()) meanings.set(keyOf(alias), { name, rank: index + 1 });
    for (const own of [name, label]) meanings.set(keyOf(own), { name, rank: 0 });
  }
  return (heading) => {
    if (typeof heading !== 'string' || heading.length > 100) return undefined;
    const withoutUnit = heading.replace(/\(.*\)|\[.*\]|[\s_](in )?(mg|mcg|iu|ml|usd)$/gi, '');
    return (
      meanings.get(keyOf(heading)) ??
      meanings.get(keyOf(withoutUnit)) ??
      meanings.get(keyOf(heading.replace(/^#/, '')))
    );
  };
}
