import type { Knex } from 'knex';
import { z } from 'zod';
import { ROW_SCHEMAS, type TableName } from '#shared-types/commands/tables.ts';
import { instant } from '#shared-types/values/fields.ts';

/**
 * The rows with versions above `after` and up to `last`, as the text of a JSON array. The database writes it in a
 * fraction of the time and memory that decoding the rows here, only to encode them again, would take.
 */
export async function rowsAsJson(db: Knex, table: TableName, after: number, last: number): Promise<string> {
  const columns = Object.entries<z.ZodType>(ROW_SCHEMAS[table].shape).map(([name, field]) =>
    isInstant(field)
      ? `to_char("${name}" at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as "${name}"`
      : `"${name}"`,
  );
  const { rows } = await db.raw<{ rows: [{ json: string }] }>(
    `select array_to_json(array(
       select each from (select ${columns.join(', ')} from ?? where version > ? and version <= ?) as each
     ))::text as json`,
    [table, after, last],
  );
  return rows[0].json;
}

function isInstant(field: z.ZodType): boolean {
  return (field instanceof z.ZodNullable ? field.unwrap() : field) === instant;
}
