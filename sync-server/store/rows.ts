import type { Knex } from 'knex';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { ROW_SCHEMAS, type Row, type TableName } from '#shared-types/commands/tables.ts';
import { isStorable } from '#shared-types/values/fields.ts';

export function columnsOf(table: TableName): string[] {
  return Object.keys(ROW_SCHEMAS[table].shape);
}

/** A query for whole rows of a synced table, tombstones included. */
export function selectRows<Table extends TableName>(
  db: Knex,
  table: Table,
): Knex.QueryBuilder<object, Row<Table>[]> {
  return db(table).select(columnsOf(table).map((column) => `${table}.${column}`)) as Knex.QueryBuilder;
}

export function selectLive<Table extends TableName>(
  db: Knex,
  table: Table,
): Knex.QueryBuilder<object, Row<Table>[]> {
  return selectRows(db, table).whereNull(`${table}.deletedAt`);
}

export async function rowsById<Table extends TableName>(
  db: Knex,
  table: Table,
  ids: string[],
): Promise<Map<string, Row<Table>>> {
  const rows = (await selectRows(db, table).whereRaw('id = any(?)', [[...new Set(ids)]])) as Row<Table>[];
  return new Map(rows.map((row) => [row.id, row]));
}

export function databaseSource(db: Knex): RowSource {
  async function rowsWhere<Table extends TableName>(
    table: Table,
    column: string,
    value: string,
  ): Promise<Row<Table>[]> {
    return isStorable(value) ? ((await selectRows(db, table).where(column, value)) as Row<Table>[]) : [];
  }
  return { get: async (table, id) => (await rowsWhere(table, 'id', id))[0], findBy: rowsWhere };
}

/** One statement however many rows there are, with no limit on parameters. */
export async function insertMany(db: Knex, table: string, rows: object[], onConflict = ''): Promise<void> {
  if (rows.length === 0) return;
  await db.raw(`insert into ?? select * from json_populate_recordset(null::??, ?) ${onConflict}`, [
    table,
    table,
    JSON.stringify(rows),
  ]);
}
