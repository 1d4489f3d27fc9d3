import type { Knex } from 'knex';
import { CachedSource } from '#shared-types/commands/cached-source.ts';
import type { RowSource, SmallTable } from '#shared-types/commands/row-source.ts';
import { ROW_SCHEMAS, type LookupField, type Row, type TableName } from '#shared-types/commands/tables.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import { newId } from '#shared-types/values/random.ts';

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
  return {
    get: async (table, id) => (await rowsWhere(table, 'id', id))[0],
    findBy: rowsWhere,
    all: async <Table extends SmallTable>(table: Table) => (await selectRows(db, table)) as Row<Table>[],
  };
}

/**
 * Runs `query` once for each value, in one statement. The query names the value as `wanted.value`.
 * Unlike `= any(...)`, this uses an index even on a table that has outgrown its statistics.
 */
export async function selectForEach<Found>(
  db: Knex,
  values: string[],
  query: Knex.QueryBuilder,
): Promise<Found[]> {
  if (values.length === 0) return [];
  const { sql, bindings } = query.toSQL();
  const { rows } = await db.raw<{ rows: Found[] }>(
    `select found.* from unnest(?::text[]) as wanted(value), lateral (${sql} offset 0) as found`,
    [values, ...bindings],
  );
  return rows;
}

/** Also skips the lookups of ids that it knows to be new, which are most of what an import or a push would ask. */
export class CachedDatabaseSource extends CachedSource {
  readonly #newIds = new Set<string>();
  readonly #newCommandIds = new Set<string>();

  constructor(db: Knex) {
    super({
      find: (table, field, values) =>
        selectForEach(
          db,
          values.filter(isStorable),
          selectRows(db, table).whereRaw('?? = wanted.value', [field]),
        ),
      all: (table) => databaseSource(db).all(table),
    });
  }

  newId(): string {
    const id = newId();
    this.noteNewId(id);
    return id;
  }

  /** No stored row has it, refers to it or has an id made from it, so none is looked for. */
  noteNewId(id: string): void {
    this.#newIds.add(id);
  }

  /** For a command that has no receipt: no stored row has an id made from its own. */
  noteNewCommand(id: string): void {
    this.#newCommandIds.add(id);
  }

  override findBy<Table extends TableName>(
    table: Table,
    field: LookupField<Table> | 'id',
    value: string,
  ): Promise<Row<Table>[]> {
    const stem = value.includes('.') ? value.replace(/\.\d+$/, '') : value;
    const isNew = this.#newIds.has(stem) || (stem !== value && this.#newCommandIds.has(stem));
    return isNew ? Promise.resolve([]) : super.findBy(table, field, value);
  }
}

/** One statement however many rows there are, with no limit on parameters. Columns that the first row lacks get their defaults. */
export async function insertMany(db: Knex, table: string, rows: object[], onConflict = ''): Promise<void> {
  if (!rows[0]) return;
  const columns = Object.keys(rows[0])
    .map((column) => `"${column}"`)
    .join(', ');
  await db.raw(
    `insert into ?? (${columns}) select ${columns} from json_populate_recordset(null::??, ?) ${onConflict}`,
    [table, table, JSON.stringify(rows)],
  );
}
