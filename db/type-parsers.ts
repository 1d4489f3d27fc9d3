import pg from 'pg';

const { builtins } = pg.types;

type TypeId = Parameters<typeof pg.types.getTypeParser>[0];

/** Rows come back as the plain JSON that commands work on. */
export function getTypeParser(type: TypeId): (text: string) => unknown {
  if (type === builtins.DATE) return (text) => text;
  if (type === builtins.INT8 || type === builtins.NUMERIC) return Number;
  if (type === builtins.TIMESTAMPTZ) return instantOf;
  return pg.types.getTypeParser(type) as (text: string) => unknown;
}

/** Sessions run in UTC, so `2026-01-15 09:30:00.25+00` only has to be respelled, far faster than through a `Date`. */
function instantOf(text: string): string {
  if (!text.endsWith('+00')) return new Date(text).toISOString();
  return `${text.slice(0, 10)}T${text.slice(11, 19)}.${text.slice(20, -3).padEnd(3, '0').slice(0, 3)}Z`;
}
