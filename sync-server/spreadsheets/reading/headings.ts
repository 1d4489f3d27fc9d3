import { columnsFor, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { Cell } from '../cells/cell.ts';

export interface Meaning {
  name: string;
  /** Where two headings could be one column, the lower rank is it. */
  rank: number;
  /** The heading says more than the column's name, as "Price (per kit)" does. */
  isQualified?: boolean;
}

const QUALIFIER = /\(.*\)|\[.*\]|[\s_](in )?(mg|mcg|iu|ml|usd|each)$|([\s_]per[\s_]| ?\/ ?)\w+$/gi;
const QUALIFIED_RANK = 100;

/** `Order #`, `order_no` and `orderNumber` have the same words. */
export function wordsOf(heading: string): string[] {
  return (
    heading
      .normalize('NFKC')
      .replace(/(?<=\p{Ll}{2})(?=\p{Lu})/gu, ' ')
      .toLowerCase()
      .replace(/#|(?<![a-z])(no|nr|num)(?![a-z])/g, ' number ')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** The second key ignores word order, so that "Billing name" and "Name (Billing)" match. */
function keysOf(heading: string): string[] {
  const words = wordsOf(heading);
  return [words.join(''), [...new Set(words)].sort().join(' ')];
}

/** Tells which column of a kind a heading means, whatever its case, spacing, order of words or bracketed unit. */
export function headingReader(kind: SheetKind): (heading: Cell) => Meaning | undefined {
  const meanings = new Map<string, Meaning>();
  const learn = (heading: string, meaning: Meaning): void => {
    for (const key of keysOf(heading)) if (!meanings.has(key)) meanings.set(key, meaning);
  };
  const columns = Object.entries(columnsFor(kind));
  for (const [name, { label }] of columns) for (const own of [name, label]) learn(own, { name, rank: 0 });
  for (const [name, { aliases }] of columns)
    for (const [index, alias] of aliases.entries()) learn(alias, { name, rank: index + 1 });
  const exactly = (heading: string): Meaning | undefined =>
    keysOf(heading).flatMap((key) => meanings.get(key) ?? [])[0];

  return (heading) => {
    if (typeof heading !== 'string' || heading === '' || heading.length > 100) return undefined;
    const exact = exactly(heading) ?? exactly(heading.replace(/^#/, ''));
    if (exact) return exact;
    const bare = exactly(heading.normalize('NFKC').replace(QUALIFIER, ''));
    return bare && { name: bare.name, rank: bare.rank + QUALIFIED_RANK, isQualified: true };
  };
}
