import { isLive } from '#shared-types/commands/row-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { INITIAL_META, type RowsState } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/** A table as a screen sees it. It is a new object whenever anything in it changes. */
export interface TableView<Name extends TableName> {
  /** Without tombstones, in no particular order. */
  readonly rows: readonly Row<Name>[];
  readonly tombstones: readonly Row<Name>[];
  /** Finds tombstones too. */
  get(id: string): Row<Name> | undefined;
  isUnsynced(id: string): boolean;
  /** Goes up with each change. Pass it to a later view's `changedSince`. */
  readonly mark: number;
  /** The ids of the rows that may differ from those of the view with that mark. Undefined if any may. */
  changedSince(mark: number | undefined): ReadonlySet<string> | undefined;
}

/** Beyond this, whoever follows the table does better to start again. */
const CHANGES_REMEMBERED = 50_000;

/** A whole table in memory, with this tablet's unsent work laid over it. */
export class LoadedTable<Name extends TableName> {
  readonly name: Name;
  protected readonly db: TabletDb;
  protected at: RowsState = INITIAL_META;
  readonly #confirmed = new Map<string, Row<Name>>();
  readonly #unsynced = new Map<string, Row<Name>>();
  #log: { firstMark: number; ids: string[] } = { firstMark: 0, ids: [] };
  #view: TableView<Name> | undefined;

  constructor(db: TabletDb, name: Name) {
    this.db = db;
    this.name = name;
  }

  /** Reads what has changed up to that state. The function that it returns puts that in place, all at once. */
  async readChanges(at: RowsState): Promise<() => void> {
    const isAfresh = at.generation !== this.at.generation;
    if (!isAfresh && at.revision === this.at.revision) return () => {};
    const changed = await this.db.confirmed.rows(this.name, isAfresh ? 0 : this.at.revision, at);
    return () => this.place(changed, at);
  }

  protected place(rows: Row<Name>[], at: RowsState): void {
    const isAfresh = at.generation !== this.at.generation;
    if (isAfresh) this.#confirmed.clear();
    for (const row of rows) this.#confirmed.set(row.id, row);
    this.#noteChanges(isAfresh ? undefined : rows.map(({ id }) => id));
    this.at = at;
  }

  protected hasConfirmed(id: string): boolean {
    return this.#confirmed.has(id);
  }

  dropUnsynced(): void {
    this.#noteChanges([...this.#unsynced.keys()]);
    this.#unsynced.clear();
  }

  addUnsynced(rows: ReadonlyMap<string, Row<Name>>): void {
    this.#noteChanges([...rows.keys()]);
    for (const [id, row] of rows) this.#unsynced.set(id, row);
  }

  get view(): TableView<Name> {
    return (this.#view ??= this.#newView());
  }

  #noteChanges(ids: string[] | undefined): void {
    if (ids?.length === 0) return;
    const log = this.#log;
    if (ids && log.ids.length + ids.length <= CHANGES_REMEMBERED) for (const id of ids) log.ids.push(id);
    else this.#log = { firstMark: log.firstMark + log.ids.length + 1, ids: [] };
    this.#view = undefined;
  }

  #newView(): TableView<Name> {
    const [confirmed, unsynced, { firstMark, ids }] = [this.#confirmed, this.#unsynced, this.#log];
    const loggedCount = ids.length;
    // Built lazily: callers that use `changedSince` never need a pass over the whole table.
    let lists: Record<'rows' | 'tombstones', Row<Name>[]> | undefined;
    function list(): NonNullable<typeof lists> {
      if (lists) return lists;
      lists = { rows: [], tombstones: [] };
      for (const row of confirmed.values())
        if (!unsynced.has(row.id)) lists[isLive(row) ? 'rows' : 'tombstones'].push(row);
      for (const row of unsynced.values()) lists[isLive(row) ? 'rows' : 'tombstones'].push(row);
      return lists;
    }
    return {
      get rows() {
        return list().rows;
      },
      get tombstones() {
        return list().tombstones;
      },
      get: (id) => unsynced.get(id) ?? confirmed.get(id),
      isUnsynced: (id) => unsynced.has(id),
      mark: firstMark + loggedCount,
      changedSince: (mark) =>
        mark === undefined || mark < firstMark
          ? undefined
          : new Set(ids.slice(mark - firstMark, loggedCount)),
    };
  }
}
