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
