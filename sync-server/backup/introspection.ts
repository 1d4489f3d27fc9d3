import type { Knex } from 'knex';
import pg from 'pg';

export const quoted = pg.escapeIdentifier;

export interface Column {
  name: string;
  type: string;
  /** The sequence that numbers it, if any. */
  sequence: string | null;
  /** Every row has a value of its own, and an index has them in order. */
  isKey: boolean;
}

/** Asked of the database itself, so that a table added by a later migration is never left out. */
export async function discoverTables(db: Knex): Promise<Map<string, Column[]>> {
  const { rows } = await db.raw<{ rows: { table: string; columns: Column[] }[] }>(`
    select relname as "table", json_agg(json_build_object(
      'name', attname,
      'type', format_type(atttypid, atttypmod),
      'sequence', pg_get_serial_sequence(pg_class.oid::regclass::text, attname),
      'isKey', attnotnull and exists (
        select from pg_index
        where indrelid = attrelid and indisunique and indnatts = 1 and indkey[0] = attnum and indpred is null
      )
    ) order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = (select oid from pg_namespace where nspname = current_schema())
      and relkind = 'r' and attnum > 0 and not attisdropped and attgenerated = ''
      and not exists (select from pg_depend where objid = pg_class.oid and deptype = 'e')
    group by relname order by relname`);
  return new Map(rows.map(({ table, columns }) => [table, columns]));
}

/** Runs `load` with no foreign keys, so that tables may come in any order, and then checks them all at once. */
export async function withoutForeignKeys(trx: Knex, load: () => Promise<void>): Promise<void> {
  const { rows: keys } = await trx.raw<{ rows: { table: string; name: string; definition: string }[] }>(`
    select conrelid::regclass::text as "table", conname as name, pg_get_constraintdef(oid) as definition
    from pg_constraint
    where contype = 'f' and connamespace = (select oid from pg_namespace where nspname = current_schema())`);
  for (const { table, name } of keys) await trx.raw(`alter table ${table} drop constraint ${quoted(name)}`);
  await load();
  for (const { table, name, definition } of keys)
    await trx.raw(`alter table ${table} add constraint ${quoted(name)} ${definition}`);
}
