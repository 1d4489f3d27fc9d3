import type { Notice } from '../attention/attention-item.ts';
import type { Limits } from '../lab-reports/limits.ts';
import type { Ordered } from '../store/store-order.ts';
import type { Overlay } from './overlay.ts';
import { Refusal, UnknownRow } from './refusal.ts';
import { isLive, type RowSource } from './row-source.ts';
import type { Stamps } from './stamps.ts';
import type { Row, TableName } from './tables.ts';

/** `entry`: someone is waiting and can be stopped. `sync`: the work was done earlier, perhaps on the shelf. */
export type Phase = 'entry' | 'sync';

export type NewRow<Table extends TableName> = Omit<Row<Table>, 'createdAt' | 'deletedAt'>;

/** All that a command may touch. Its writes are buffered, so a refusal leaves nothing behind. */
export interface CommandTransaction extends RowSource {
  readonly commandId: string;
  /** The person and the device, in words. */
  readonly madeBy: string;
  readonly phase: Phase;
  /** When the command was made, by the clock of the device that made it. */
  readonly at: string;
  /** An id for a row that the input does not name, the same on every copy. */
  nextId(): string;
  create<Table extends TableName>(table: Table, row: NewRow<Table>): Row<Table>;
  put<Table extends TableName>(table: Table, row: Row<Table>): void;
  /**
   * The parts whose stamps are not the ones that the author had seen: other writes crossed this one there. `shown` are
   * an open form's stamps. Without them, the stamps at entry travel with the command.
   */
  crossed(stamps: Stamps, shown?: Stamps): string[];
  /** False for a command with no stamps. It counts as crossed, but that alone puts nothing under the bell. */
  readonly isStamped: boolean;
  /** What the store's order asked for where the command was entered. Undefined if it had not arrived there. */
  orderedAtEntry(now: Ordered): Ordered | undefined;
  /** The limits on lab results where the command was entered. Undefined for a command of release 1.0. */
  limitsAtEntry(now: Limits): Limits | undefined;
  /** Puts an item under the bell. */
  flag(notice: Notice): void;
  /** At entry, stops the person, who may record the work anyway. The caller must also add an item under the bell. */
  warn(reason: string): void;
  /** Asks a person at a screen to confirm. It leaves no trace. */
  ask(question: string): void;
  /** False at sync, over REST and in an import, where no question is put, so none need be worked out. */
  readonly canAsk: boolean;
}

/** What a command has just done. `tx` reads the rows as they now are. */
export interface CommandResult {
  tx: CommandTransaction;
  before: RowSource;
  written: Overlay['written'];
}

const NOUNS = {
  peptides: 'Peptide',
  batches: 'Batch',
  orders: 'Order',
  inventoryItems: 'Inventory item',
  recalls: 'Recall',
  labReports: 'Lab report',
  staff: 'Person',
} satisfies Partial<Record<TableName, string>>;

export type RecordTable = keyof typeof NOUNS;

export function notFound(table: RecordTable): string {
  return `${NOUNS[table]} not found`;
}

/** At sync the row may be a tombstone, and the command decides what that means. At entry it never is. */
export async function mustGet<Table extends RecordTable>(
  tx: CommandTransaction,
  table: Table,
  id: string,
): Promise<Row<Table>> {
  const row = await mustGetEvenDeleted(tx, table, id);
  if (tx.phase === 'entry' && !isLive(row)) throw new Refusal('not_found', notFound(table));
  return row;
}

export async function mustGetEvenDeleted<Table extends RecordTable>(
  source: RowSource,
  table: Table,
  id: string,
): Promise<Row<Table>> {
  const row = await source.get(table, id);
  if (!row) throw new UnknownRow(NOUNS[table]);
  return row;
}

export async function mustBeNew(tx: CommandTransaction, table: RecordTable, id: string): Promise<void> {
  if (await tx.get(table, id)) throw new Refusal('duplicate', `${NOUNS[table]} already exists`);
}

export async function findLive<Table extends TableName>(
  source: RowSource,
  ...lookup: Parameters<typeof source.findBy<Table>>
): Promise<Row<Table>[]> {
  return (await source.findBy(...lookup)).filter(isLive);
}
