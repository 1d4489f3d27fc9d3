import { LookupMap } from './lookup-map.ts';
import type { RowSource, SmallTable } from './row-source.ts';
import { LOOKUPS, type LookupField, type Row, type TableName } from './tables.ts';

export interface Change {
  table: TableName;
  row: Row;
}

const byId = (a: Row, b: Row): number => (a.id < b.id ? -1 : 1);
const NOTHING_WRITTEN: ReadonlyMap<string, never> = new Map<string, never>();

/** Unsaved rows laid over a source: one command's writes, one push's writes, or a tablet's whole outbox. */
export class Overlay implements RowSource {
  readonly #base: RowSource;
  readonly #tables = new Map<TableName, Map<string, Row>>();
  readonly #idsByLookup = new LookupMap<Set<string>>();

  constructor(base: RowSource) {
    this.#base = base;
  }

  get<Table extends TableName>(table: Table, id: string): Promise<Row<Table> | undefined> {
    const row = this.written(table).get(id);
    return row ? Promise.resolve(row) : this.#base.get(table, id);
  }

  /** Sorted by id, so that a command decides the same on every copy. */
  async findBy<Table extends TableName>(
    table: Table,
    field: LookupField<Table>,
    value: string,
  ): Promise<Row<Table>[]> {
    const stored = await this.#base.findBy(table, field, value);
    const written = this.written(table);
    const rows = stored.filter((row) => !written.has(row.id));
    for (const id of this.#idsByLookup.of(table, field).get(value) ?? []) {
      const row = written.get(id);
      if (row && Reflect.get(row, field) === value) rows.push(row);
    }
    return rows.sort(byId);
  }

  async all<Table extends SmallTable>(table: Table): Promise<Row<Table>[]> {
    const written = this.written(table);
    const stored = (await this.#base.all(table)).filter((row) => !written.has(row.id));
    return [...stored, ...written.values()].sort(byId);
  }

  put({ table, row }: Change): void {
    this.#tables.set(table, (this.#tables.get(table) ?? new Map<string, Row>()).set(row.id, row));
    for (const field of LOOKUPS[table]) {
      const [ids, value] = [this.#idsByLookup.of(table, field), String(Reflect.get(row, field))];
      ids.set(value, (ids.get(value) ?? new Set<string>()).add(row.id));
    }
  }

  written<Table extends TableName>(table: Table): ReadonlyMap<string, Row<Table>> {
    return (this.#tables.get(table) as Map<string, Row<Table>> | undefined) ?? NOTHING_WRITTEN;
  }

  changes(): Change[] {
    return [...this.#tables].flatMap(([table, rows]) => [...rows.values()].map((row) => ({ table, row })));
  }
}
