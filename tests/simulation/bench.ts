import type { PickedFile } from '#pwa/sync/tablet.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { newId } from '#shared-types/values/random.ts';
import { sha256 } from '#tests/support/samples.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import type { Dice } from './dice.ts';

/** What a person at one tab can see and choose from. */
export interface Bench {
  dice: Dice;
  today: string;
  rows<Table extends TableName>(table: Table): Promise<Row<Table>[]>;
  read<Answer>(ask: (rows: RowSource) => Promise<Answer>): Promise<Answer>;
  /** A live row. */
  any<Table extends TableName>(table: Table): Promise<Row<Table>>;
  /** A tombstone. */
  deleted<Table extends TableName>(table: Table): Promise<Row<Table>>;
  /** Attaches a new file to the command, and returns its hash. */
  attachFile(): string;
}

/** Attached files are added to `files`. */
export function benchAt(tablet: TestTablet, dice: Dice, files: PickedFile[] = []): Bench {
  return {
    dice,
    today: tablet.now().toISOString().slice(0, 10),
    rows: (table) => tablet.rows(table),
    read: (ask) => tablet.view.read(ask),
    any: async (table) => dice.pick(await tablet.rows(table)),
    deleted: async (table) =>
      dice.pick((await tablet.db.confirmed.rows(table)).filter(({ deletedAt }) => deletedAt !== null)),
    attachFile() {
      const bytes = new TextEncoder().encode(`%PDF-1.4 ${newId()}`);
      files.push({ name: 'coa.pdf', type: 'application/pdf', hash: sha256(bytes), bytes: bytes.buffer });
      return sha256(bytes);
    },
  };
}
