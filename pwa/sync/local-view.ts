import { Mutex } from 'async-mutex';
import type { Table } from 'dexie';
import type { Envelope } from '#shared-types/commands/command.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import type { TableName } from '#shared-types/commands/tables.ts';
import { LoadedTable, type TableView } from './loaded-table.ts';
import { replay, replayAll } from './replay.ts';
import { Signal } from './signal.ts';
import { withReopening } from './storage/storage-failure.ts';
import { INITIAL_META, type Meta, type OutboxEntry, type Upload } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';
import { TablePart, type PartView, type Wanted } from './table-part.ts';

export interface LocalState {
  meta: Meta;
  outbox: OutboxEntry[];
  /** Files that the server does not have. */
  uploads: Upload[];
}

/** Commands to queue, and whatever must be stored in the same transaction. */
export interface Save {
  envelopes: Envelope[];
  alongside?: { tables: Table[]; write(): Promise<unknown> };
}

type Tables = readonly LoadedTable<TableName>[];

/**
 * One tab's picture of the shop: the confirmed rows with the outbox replayed over them. Commands make too many idle
 * awaits for a Dexie transaction to stay open. So they read outside one, from this tab's state, and start again if the
 * stored state has changed meanwhile.
 */
export class LocalView {
  /** Undefined until the first refresh. */
  readonly state = new Signal<LocalState | undefined>(undefined);
  readonly #db: TabletDb;
  /** Whole tables and parts, all of which are kept current. */
  #tables: Tables = [];
  readonly #loads = new Map<TableName, Promise<void>>();
  #overlay: Overlay;
  readonly #mutex = new Mutex();

  constructor(db: TabletDb) {
    this.#db = db;
    this.#overlay = new Overlay(db.confirmed.sourceAt(INITIAL_META));
  }

  /** Catches up with what this tab or another has stored. */
  async refresh(): Promise<void> {
    await this.#inTurn(() => this.#catchUp());
  }

  /** Answers a question from one consistent state, by key, without loading any table. */
  read<Answer>(ask: (rows: RowSource) => Promise<Answer>): Promise<Answer> {
    return this.#inTurn(async () => {
      for (let shown = this.state.value ?? (await this.#catchUp()); ; shown = await this.#catchUp()) {
        const answer = ask(this.#overlay);
        await answer.catch(() => {});
        if (await this.#isStored(shown)) return answer;
      }
    });
  }

  /** Like `read`, then appends to the outbox, but only if nothing else was stored meanwhile. It shows at once. */
  append<Answer extends Save>(prepare: (rows: RowSource) => Promise<Answer>): Promise<Answer> {
    let save: Answer | undefined;
    return this.#inTurn(async () => {
      for (let shown = this.state.value ?? (await this.#catchUp()); ; shown = await this.#catchUp()) {
        // A connection that is lost in mid-commit reports a failure even if the commit was made.
        if (save && shown.outbox.some(({ envelope }) => envelope.id === save?.envelopes[0]?.id)) return save;
        const answer = prepare(this.#overlay);
        save = await answer.catch(() => undefined);
        if (await (save ? this.#appendTo(shown, save) : this.#isStored(shown))) return answer;
      }
    });
  }

  /** Undefined until `load` has ended. */
  table<Name extends TableName>(name: Name): TableView<Name> | undefined {
    const whole = this.#tables.find((table) => table.name === name && !(table instanceof TablePart));
    return (whole as LoadedTable<Name> | undefined)?.view;
  }

  /** Undefined until the first `loadPart` has ended. */
  part<Name extends TableName>(name: Name): PartView<Name> | undefined {
    return this.#partOf(name)?.part;
  }

  /** Adds these rows to the table's part. */
  loadPart<Name extends TableName>(name: Name, wanted: Wanted<Name>): Promise<PartView<Name>> {
    return this.#inTurn(async () => {
      const known = this.#partOf(name);
      const table = known ?? new TablePart(this.#db, name);
      table.want(wanted);
      if (table.hasUnread) await this.#catchUp(known ? [...this.#tables] : [...this.#tables, table]);
      return table.part;
    });
  }

  #partOf<Name extends TableName>(name: Name): TablePart<Name> | undefined {
    return this.#tables.find(
      (table): table is TablePart<Name> => table.name === name && table instanceof TablePart,
    );
  }

  load(name: TableName): Promise<void> {
    const loading = this.#loads.get(name) ?? this.#load(name);
    this.#loads.set(name, loading);
    loading.catch(() => this.#loads.delete(name));
    return loading;
  }

  /** The long read is outside any transaction, so that it holds up no save. Catching up mends what changed meanwhile. */
  async #load(name: TableName): Promise<void> {
    const table = new LoadedTable(this.#db, name);
    // Until there is a state there is no save to hold up, and one transaction is quicker.
    if (this.state.value)
      (await withReopening(this.#db, async () => table.readChanges(await this.#db.readMeta())))();
    await this.#inTurn(() => this.#catchUp([...this.#tables, table]));
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#mutex.runExclusive(() => withReopening(this.#db, work));
  }

  async #appendTo(shown: LocalState, { envelopes: given, alongside }: Save): Promise<boolean> {
    const db = this.#db;
    // Through JSON, so that a replay here sees exactly what the server will.
    const entries = (JSON.parse(JSON.stringify(given)) as Envelope[]).map((envelope) => ({ envelope }));
    const replayed = await replay(this.#overlay, entries, shown.meta);
    const stored = await db.transaction(
      'rw',
      [db.meta, db.outbox, ...(alongside?.tables ?? [])],
      async () => {
        // Asked together, to save a round trip. A stale save is rare, and is taken out again before the commit.
        const [{ revision }, unseen, added] = await Promise.all([
          db.readMeta(),
          db.outboxAfter(shown.outbox.at(-1)),
          Promise.all(
            entries.map(async ({ envelope }) => ({ seq: await db.outbox.add({ envelope }), envelope })),
          ),
        ]);
        const seqs = added.map(({ seq }) => seq);
        if (revision !== shown.meta.revision || unseen.some(({ seq }) => !seqs.includes(seq)))
          return db.outbox.bulkDelete(seqs).then(() => undefined);
        await alongside?.write();
        return added;
      },
    );
    if (!stored) return false;
    this.#layOver(replayed);
    // The form that saved shows its confirmation first. The rest of the page can follow.
    this.state.setQuietly({ ...shown, outbox: [...shown.outbox, ...stored] });
    return true;
  }

  /** A new list of tables is always shown as a new state. */
  async #catchUp(tables = this.#tables): Promise<LocalState> {
    for (;;) {
      const shown = this.state.value;
      const { meta, entries, uploads, updates } = await this.#readStored(tables, shown);
      const isSameRevision = meta.revision === shown?.meta.revision;
      if (isSameRevision && entries.length === 0 && tables === this.#tables) {
        const isAsShown = JSON.stringify([meta, uploads]) === JSON.stringify([shown.meta, shown.uploads]);
        return this.#show(isAsShown ? shown : { ...shown, meta, uploads });
      }
      const replayed = await (isSameRevision
        ? replay(this.#overlay, entries, meta)
        : replayAll(this.#db.confirmed.sourceAt(meta), entries, meta));
      if (entries.length > 0 && (await this.#db.readMeta()).revision !== meta.revision) continue;

      for (const update of updates) update();
      for (const table of tables) {
        if (!isSameRevision) table.dropUnsynced();
        if (!isSameRevision) table.addUnsynced(replayed.written(table.name));
        else if (!this.#tables.includes(table)) table.addUnsynced(this.#overlay.written(table.name));
      }
      this.#tables = tables;
      if (isSameRevision) this.#layOver(replayed);
      else this.#overlay = replayed;
      return this.#show({ meta, uploads, outbox: isSameRevision ? [...shown.outbox, ...entries] : entries });
    }
  }

  #layOver(replayed: Overlay): void {
    for (const change of replayed.changes()) this.#overlay.put(change);
    for (const table of this.#tables) table.addUnsynced(replayed.written(table.name));
  }

  #show(state: LocalState): LocalState {
    this.state.set(state);
    return state;
  }

  /** Within one revision the outbox only grows, so only its new entries are read. */
  #readStored(
    tables: Tables,
    shown: LocalState | undefined,
  ): Promise<Omit<LocalState, 'outbox'> & { entries: OutboxEntry[]; updates: (() => void)[] }> {
    const db = this.#db;
    return db.transaction('r', [db.meta, db.outbox, db.uploads, db.blocks, db.blockKeys], async () => {
      const [meta, waiting, refused] = await Promise.all([
        db.readMeta(),
        db.uploads.where({ state: 'waiting' }).toArray(),
        db.uploads.where({ state: 'refused' }).toArray(),
      ]);
      const [entries, updates] = await Promise.all([
        db.outboxAfter(meta.revision === shown?.meta.revision ? shown.outbox.at(-1) : undefined),
        Promise.all(tables.map((table) => table.readChanges(meta))),
      ]);
      return { meta, entries, uploads: [...waiting, ...refused], updates };
    });
  }

  #isStored({ meta, outbox }: LocalState): Promise<boolean> {
    const db = this.#db;
    return db.transaction('r', db.meta, db.outbox, async () => {
      const [{ revision }, unseen] = await Promise.all([db.readMeta(), db.outboxAfter(outbox.at(-1))]);
      return revision === meta.revision && unseen.length === 0;
    });
  }
}
