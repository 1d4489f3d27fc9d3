import { groupBy } from '../values/group-by.ts';
import { LookupMap } from './lookup-map.ts';
import type { RowSource, SmallTable } from './row-source.ts';
import type { LookupField, Row, TableName } from './tables.ts';

/** Where a `CachedSource` gets its rows: the server's database, or a tablet's IndexedDB. */
export interface BulkReader {
  find(table: TableName, field: LookupField<TableName> | 'id', values: string[]): Promise<Row[]>;
  all(table: SmallTable): Promise<Row[]>;
}

/** Remembers what it reads, and can read many keys at once. Only for rows that do not change meanwhile. */
export class CachedSource implements RowSource {
  readonly #reader: BulkReader;
  readonly #found = new LookupMap<Row[]>();
  readonly #wholeTables = new Map<SmallTable, Promise<Row[]>>();

  constructor(reader: BulkReader) {
    this.#reader = reader;
  }

  /** Answers, in one read, every later `get` or `findBy` for these values. Returns the rows, tombstones included. */
  async prefetch<Table extends TableName>(
    table: Table,
    field: LookupField<Table> | 'id',
    values: string[],
  ): Promise<Row<Table>[]> {
    const found = this.#found.of(table, field);
    const wanted = [...new Set(values)];
    const missing = wanted.filter((value) => !found.has(value));
    if (missing.length > 0) {
      const rows = await this.#reader.find(table, field, missing);
      const byValue = groupBy(rows, (row) => String(Reflect.get(row, field)));
      for (const value of missing) found.set(value, byValue.get(value) ?? []);
      for (const row of rows) this.#found.of(table, 'id').set(row.id, [row]);
    }
    return wanted.flatMap((value) => found.get(value) as Row<Table>[]);
  }

  forget(table: Exclude<TableName, SmallTable>): void {
    this.#found.clear(table);
  }

  async get<Table extends TableName>(table: Table, id: string): Promise<Row<Table> | undefined> {
    return (await this.findBy(table, 'id', id))[0];
  }

  async findBy<Table extends TableName>(
    table: Table,
    field: LookupField<Table> | 'id',
    value: string,
  ): Promise<Row<Table>[]> {
    const known = this.#found.of(table, field).get(value) as Row<Table>[] | undefined;
    return known ?? this.prefetch(table, field, [value]);
  }

  all<Table extends SmallTable>(table: Table): Promise<Row<Table>[]> {
    const rows = this.#wholeTables.get(table) ?? this.#reader.all(table);
    this.#wholeTables.set(table, rows);
    rows.catch(() => this.#wholeTables.delete(table));
    return rows as Promise<Row<Table>[]>;
  }
}
