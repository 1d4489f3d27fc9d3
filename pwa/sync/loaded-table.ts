import { isLive } from '#shared-types/commands/row-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import type { TabletDb } from './tablet-db.ts';

/** A table as a screen sees it. It is a new object whenever anything in it changes. */
export interface TableView<Name extends TableName> {
  /** Without tombstones, in no particular order. */
  rows: readonly Row<Name>[];
  tombstones: readonly Row<Name>[];
  /** Finds tombstones too. */
  get(id: string): Row<Name> | undefined;
  isUnsynced(id: string): boolean;
}

/** Small enough that reading one never freezes typing. */
const CHUNK_ROWS = 2000;

/** A table's confirmed rows in memory, where a search is hundreds of times faster than through IndexedDB. */
export class LoadedTable<Name extends TableName> {
  readonly #db: TabletDb;
  readonly #name: Name;
  readonly #rows = new Map<string, Row<Name>>();
  #revision = 0;
  #view: TableView<Name> | undefined;

  private constructor(db: TabletDb, name: Name) {
    this.#db = db;
    this.#name = name;
  }

  /** Reads outside any transaction, so that it holds up no save. `readChanges` mends what changes meanwhile. */
  static async load<Name extends TableName>(db: TabletDb, name: Name): Promise<LoadedTable<Name>> {
    const table = new LoadedTable(db, name);
    table.#revision = (await db.readMeta()).revision;
    await table.#readAllInto(table.#rows);
    return table;
  }

  /** Reads what has changed up to `revision`. The function that it returns puts that in place, all at once. */
  async readChanges(revision: number): Promise<() => void> {
    if (revision === this.#revision) return () => {};
    const log = await this.#db.revisions
      .where('revision')
      .between(this.#revision, revision, false, true)
      .toArray();
    const isListed =
      log.length === revision - this.#revision && log.every(({ ids }) => ids[this.#name] !== null);
    const changed = new Map<string, Row<Name>>();
    if (isListed) {
      const rows = await this.#db
        .confirmed(this.#name)
        .bulkGet(log.flatMap(({ ids }) => ids[this.#name] ?? []));
      for (const row of rows) if (row) changed.set(row.id, row);
    } else await this.#readAllInto(changed);

    return () => {
      if (!isListed) this.#rows.clear();
      for (const [id, row] of changed) this.#rows.set(id, row);
      if (!isListed || changed.size > 0) this.invalidate();
      this.#revision = revision;
    };
  }

  invalidate(): void {
    this.#view = undefined;
  }

  viewWith(unsynced: ReadonlyMap<string, Row<Name>>): TableView<Name> {
    if (this.#view) return this.#view;
    const rows: Row<Name>[] = [];
    const tombstones: Row<Name>[] = [];
    for (const row of this.#rows.values())
      if (!unsynced.has(row.id)) (isLive(row) ? rows : tombstones).push(row);
    for (const row of unsynced.values()) (isLive(row) ? rows : tombstones).push(row);
    this.#view = {
      rows,
      tombstones,
      get: (id) => unsynced.get(id) ?? this.#rows.get(id),
      isUnsynced: (id) => unsynced.has(id),
    };
    return this.#view;
  }

  async #readAllInto(rows: Map<string, Row<Name>>): Promise<void> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const chunk: Row<Name>[] = await this.#db
        .confirmed(this.#name)
        .where('id')
        .above(after)
        .limit(CHUNK_ROWS)
        .toArray();
      for (const row of chunk) rows.set(row.id, row);
      after = chunk[CHUNK_ROWS - 1]?.id;
    }
  }
}
