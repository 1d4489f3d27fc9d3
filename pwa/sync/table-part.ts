import { isSame } from '#shared-types/commands/edit.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { LoadedTable, type TableView } from './loaded-table.ts';
import { keyOf, type KeyField } from './storage/block.ts';
import type { RowsState } from './storage/stored-records.ts';

/** The rows that have any of these keys. */
export type Wanted<Name extends TableName> = Partial<Record<KeyField<Name>, readonly string[]>>;

/** It has the rows that were asked for, and others too, so a reader must still pick out its own. */
export interface PartView<Name extends TableName> {
  table: TableView<Name>;
  holds(wanted: Wanted<Name>): boolean;
  /** For `orders`: how many in the whole table have each `storeStatus`. */
  counts: ReadonlyMap<string, number>;
}

type Keys = ReadonlyMap<KeyField, ReadonlySet<string>>;

/** The rows of a large table that screens have asked for. Its cost goes by their number, and not by the table's size. */
export class TablePart<Name extends TableName> extends LoadedTable<Name> {
  #wanted: Keys = new Map();
  #held: Keys | undefined;
  #counts: PartView<Name>['counts'] = new Map();
  #part: PartView<Name> | undefined;

  want(wanted: Wanted<Name>): void {
    if (covers(this.#wanted, wanted)) return;
    const keys = new Map(this.#wanted);
    for (const [field, values] of entriesOf(wanted))
      keys.set(field, new Set([...(keys.get(field) ?? []), ...values]));
    this.#wanted = keys;
  }

  get hasUnread(): boolean {
    return this.#held !== this.#wanted;
  }

  override async readChanges(at: RowsState): Promise<() => void> {
    const [{ confirmed }, wanted] = [this.db, this.#wanted];
    const held = at.generation === this.at.generation ? this.#held : undefined;
    if (held === wanted && at.revision === this.at.revision) return () => {};
    const isCounted = this.name !== 'orders' || (held && at.revision === this.at.revision);
    // One after another, so that only the first has to read the table's directory.
    const counts = isCounted ? this.#counts : await confirmed.count(this.name, 'storeStatus', at);
    const changed = held ? await confirmed.rows(this.name, this.at.revision, at) : [];
    const rows = changed.filter((row) => this.hasConfirmed(row.id) || hasAny(row, wanted));
    for (const [field, values] of wanted) {
      const unread = [...values].filter((value) => !held?.get(field)?.has(value));
      if (unread.length > 0)
        for (const row of await confirmed.find(this.name, field, unread, at)) rows.push(row);
    }
    return () => {
      this.place(rows, at);
      const isAsCounted = isSame(Object.fromEntries(counts), Object.fromEntries(this.#counts));
      if (!isAsCounted) this.#counts = counts;
      if (!isAsCounted || wanted !== this.#held) this.#part = undefined;
      this.#held = wanted;
    };
  }

  /** A new object whenever anything in it changes. */
  get part(): PartView<Name> {
    const held = this.#held ?? new Map<KeyField, Set<string>>();
    if (this.#part?.table !== this.view)
      this.#part = { table: this.view, counts: this.#counts, holds: (wanted) => covers(held, wanted) };
    return this.#part;
  }
}

function entriesOf<Name extends TableName>(wanted: Wanted<Name>): [KeyField, readonly string[]][] {
  return Object.entries(wanted) as [KeyField, readonly string[]][];
}

function covers<Name extends TableName>(keys: Keys, wanted: Wanted<Name>): boolean {
  return entriesOf(wanted).every(([field, values]) => values.every((value) => keys.get(field)?.has(value)));
}

function hasAny(row: Row, keys: Keys): boolean {
  for (const [field, values] of keys) if (values.has(keyOf(row, field))) return true;
  return false;
}
