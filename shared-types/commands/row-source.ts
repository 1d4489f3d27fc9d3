import type { LookupField, Row, TableName } from './tables.ts';

/** Reads of synced rows. All calls return tombstones too. */
export interface RowSource {
  get<Table extends TableName>(table: Table, id: string): Promise<Row<Table> | undefined>;
  findBy<Table extends TableName>(
    table: Table,
    field: LookupField<Table>,
    value: string,
  ): Promise<Row<Table>[]>;
  all<Table extends SmallTable>(table: Table): Promise<Row<Table>[]>;
}

/** The tables that a command may read whole. */
export type SmallTable = 'peptides';

export const NO_ROWS: RowSource = {
  get: () => Promise.resolve(undefined),
  findBy: () => Promise.resolve([]),
  all: () => Promise.resolve([]),
};

export function isLive(row: { deletedAt: string | null }): boolean {
  return row.deletedAt === null;
}

/** Remembers each answer. Only for a source that cannot change meanwhile. */
export function cached(source: RowSource): RowSource {
  const answers = new Map<string, Promise<unknown>>();
  function remember<Answer>(key: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!answers.has(key)) answers.set(key, ask());
    return answers.get(key) as Promise<Answer>;
  }
  return {
    get: (table, id) => remember(`${table}/${id}`, () => source.get(table, id)),
    findBy: (table, field, value) =>
      remember(`${table}.${field}=${value}`, () => source.findBy(table, field, value)),
    all: (table) => remember(table, () => source.all(table)),
  };
}
