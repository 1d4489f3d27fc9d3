import type { LookupField, Row, TableName } from './tables.ts';

/** Reads of synced rows. Both calls return tombstones too. */
export interface RowSource {
  get<Table extends TableName>(table: Table, id: string): Promise<Row<Table> | undefined>;
  findBy<Table extends TableName>(
    table: Table,
    field: LookupField<Table>,
    value: string,
  ): Promise<Row<Table>[]>;
}

export function isLive(row: { deletedAt: string | null }): boolean {
  return row.deletedAt === null;
}

/** Remembers each answer. Only for a source that cannot change meanwhile. */
export function cached(source: RowSource): RowSource {
  const answers = new Map<string, unknown>();
  async function remember<Answer>(key: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!answers.has(key)) answers.set(key, await ask());
    return answers.get(key) as Answer;
  }
  return {
    get: (table, id) => remember(`${table}/${id}`, () => source.get(table, id)),
    findBy: (table, field, value) =>
      remember(`${table}.${field}=${value}`, () => source.findBy(table, field, value)),
  };
}
