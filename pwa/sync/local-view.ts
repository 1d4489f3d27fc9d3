import { Overlay } from '#shared-types/commands/overlay.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import type { TableName } from '#shared-types/commands/tables.ts';
import { LoadedTable, type TableView } from './loaded-table.ts';
import { replay, replayAll } from './replay.ts';
import { Signal } from './signal.ts';
import type { Meta, OutboxEntry, TabletDb, Upload } from './tablet-db.ts';

export interface LocalState {
  meta: Meta;
  outbox: OutboxEntry[];
  /** Files that the server does not have. */
  uploads: Upload[];
}

/** One tab's picture of the shop: the confirmed rows with the outbox replayed over them. It writes nothing. */
export class LocalView {
  /** Undefined until the first refresh. */
  readonly state = new Signal<LocalState | undefined>(undefined);
  readonly #db: TabletDb;
  readonly #tables = new Map<TableName, LoadedTable<TableName>>();
  readonly #loads = new Map<TableName, Promise<void>>();
  #overlay: Overlay;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(db: TabletDb) {
    this.#db = db;
    this.#overlay = new Overlay(db.confirmedSource());
  }

  /** Catches up with what this tab or another has stored. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#catchUp());
  }

  /** Answers a question from one consistent state, by key, without loading any table. */
  read<Answer>(ask: (rows: RowSource) => Promise<Answer>): Promise<Answer> {
    return this.#inTurn(() => this.#consistently(ask));
  }

  /** Like `read`, then stores something. The next call in this tab sees what was stored. */
  readThenStore<Answer>(
    ask: (rows: RowSource) => Promise<Answer>,
    store: (answer: Answer) => Promise<void>,
  ): Promise<Answer> {
    return this.#inTurn(async () => {
      const answer = await this.#consistently(ask);
      await store(answer);
      // It is stored, so a failure to show it is not a failure to save it. The next refresh tries again.
      await this.#catchUp().catch(() => {});
      return answer;
    });
  }

  /** Undefined until `load` has ended. */
  table<Name extends TableName>(name: Name): TableView<Name> | undefined {
    return (this.#tables.get(name) as LoadedTable<Name> | undefined)?.viewWith(this.#overlay.written(name));
  }

  load(name: TableName): Promise<void> {
    const loading =
      this.#loads.get(name) ??
      LoadedTable.load(this.#db, name).then((table) => this.#inTurn(() => this.#catchUp([name, table])));
    this.#loads.set(name, loading);
    loading.catch(() => this.#loads.delete(name));
    return loading;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /* Commands make too many idle awaits for a Dexie transaction to stay open. So reads run outside one, and are
     thrown away if a pull landed meanwhile. */

  async #consistently<Answer>(ask: (rows: RowSource) => Promise<Answer>): Promise<Answer> {
    for (;;) {
      await this.#catchUp();
      const answer = ask(this.#overlay);
      await answer.catch(() => {});
      if (await this.#isAt(this.state.value?.meta.revision)) return answer;
    }
  }

  async #catchUp(newcomer?: [TableName, LoadedTable<TableName>]): Promise<void> {
    for (;;) {
      const shown = this.state.value;
      const { meta, entries, uploads, isSameRevision } = await this.#readState(shown);
      if (shown && isSameRevision && entries.length === 0 && !newcomer) {
        if (JSON.stringify([meta, uploads]) !== JSON.stringify([shown.meta, shown.uploads]))
          this.state.set({ ...shown, meta, uploads });
        return;
      }
      const tables = newcomer ? [...this.#tables, newcomer] : [...this.#tables];
      const updates = await Promise.all(tables.map(([, table]) => table.readChanges(meta.revision)));
      const replayed = await (isSameRevision
        ? replay(this.#overlay, entries)
        : replayAll(this.#db.confirmedSource(), entries));
      if (!(await this.#isAt(meta.revision))) continue;

      for (const update of updates) update();
      for (const [name, table] of tables) {
        if (replayed.written(name).size > 0 || (!isSameRevision && this.#overlay.written(name).size > 0))
          table.invalidate();
        this.#tables.set(name, table);
      }
      if (isSameRevision) for (const change of replayed.changes()) this.#overlay.put(change);
      else this.#overlay = replayed;
      return this.state.set({
        meta,
        uploads,
        outbox: shown && isSameRevision ? [...shown.outbox, ...entries] : entries,
      });
    }
  }

  /** Within one revision the outbox only grows, so only its new entries are read. */
  #readState(
    shown: LocalState | undefined,
  ): Promise<Omit<LocalState, 'outbox'> & { entries: OutboxEntry[]; isSameRevision: boolean }> {
    const db = this.#db;
    return db.transaction('r', db.meta, db.outbox, db.uploads, async () => {
      const [meta, waiting, refused] = await Promise.all([
        db.readMeta(),
        db.uploads.where({ state: 'waiting' }).toArray(),
        db.uploads.where({ state: 'refused' }).toArray(),
      ]);
      const isSameRevision = meta.revision === shown?.meta.revision;
      const last = isSameRevision ? shown.outbox.at(-1) : undefined;
      const entries = await (last ? db.outbox.where('seq').above(last.seq) : db.outbox).toArray();
      return { meta, entries, uploads: [...waiting, ...refused], isSameRevision };
    });
  }

  async #isAt(revision: number | undefined): Promise<boolean> {
    return (await this.#db.readMeta()).revision === revision;
  }
}
