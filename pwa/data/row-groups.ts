import { isLive } from '#shared-types/commands/row-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import type { TableView } from '../sync/loaded-table.ts';

export type { TableView };

const NONE: never[] = [];

/** A table's live rows by some key. It follows the table by its changes, so one save costs one row's work. */
export class RowGroups<Name extends TableName> {
  readonly #keyOf: (row: Row<Name>) => string;
  readonly #groups = new Map<string, Row<Name>[]>();
  readonly #keysById = new Map<string, string>();
  #mark: number | undefined;

  constructor(keyOf: (row: Row<Name>) => string) {
    this.#keyOf = keyOf;
  }

  get(key: string): Row<Name>[] {
    return this.#groups.get(key) ?? NONE;
  }

  /** Returns the keys whose groups may have changed, or undefined if any may. */
  follow(table: TableView<Name>): ReadonlySet<string> | undefined {
    const changed = table.changedSince(this.#mark);
    this.#mark = table.mark;
    if (!changed) {
      this.#groups.clear();
      this.#keysById.clear();
      for (const row of table.rows) this.#add(row);
      return undefined;
    }
    const touched = new Set<string>();
    for (const id of changed) {
      const [oldKey, row] = [this.#keysById.get(id), table.get(id)];
      if (oldKey !== undefined) touched.add(this.#remove(id, oldKey));
      if (row && isLive(row)) touched.add(this.#add(row));
    }
    return touched;
  }

  #add(row: Row<Name>): string {
    const key = this.#keyOf(row);
    this.#groups.set(key, this.#groups.get(key)?.concat([row]) ?? [row]);
    this.#keysById.set(row.id, key);
    return key;
  }

  #remove(id: string, key: string): string {
    this.#groups.set(
      key,
      this.get(key).filter((row) => row.id !== id),
    );
    this.#keysById.delete(id);
    return key;
  }
}
