import { Dexie, type DexieOptions, type Table } from 'dexie';
import type { Envelope } from '#shared-types/commands/command.ts';
import type { BulkSource } from '#shared-types/commands/read-ahead.ts';
import { cached } from '#shared-types/commands/row-source.ts';
import { TABLE_NAMES, type Row, type TableName } from '#shared-types/commands/tables.ts';
import type { Cursor } from '#shared-types/sync/protocol.ts';

export interface OutboxEntry {
  seq: number;
  envelope: Envelope;
  /** Going out again after a restore. The confirmed rows still hold its effect, so it is not replayed over them. */
  isResent?: boolean;
}

export interface JournalEntry {
  seq: number;
  envelope: Envelope;
  confirmedAt: string;
}

/** An ArrayBuffer, because WebKit loses Blobs. */
export interface LocalFile {
  hash: string;
  type: string;
  bytes: ArrayBuffer;
}

/** A file that was added on this tablet. Apart from its bytes, so that changing its state rewrites little. */
export interface Upload {
  hash: string;
  name: string;
  savedAt: string;
  state: 'waiting' | 'stored' | 'refused';
  storedAt?: string;
  problem?: string;
}

export interface Wait {
  since: string;
  reason: string;
  giveUp?: boolean;
}

export interface Meta {
  /** Goes up whenever the confirmed rows change or a command leaves the outbox. */
  revision: number;
  cursor: Cursor | null;
  receiptsAfter: number;
  /** A first sync has ended, so the tablet holds the whole shop. */
  isReady: boolean;
  device: { id: string; name: string } | null;
  /** Kept after the server forgets the session, so that the app stays open. Null once signed out. */
  token: string | null;
  /** Commands that the server told to wait, by id. */
  waits: Record<string, Wait>;
}

/** The ids that one revision changed, so that other tabs can follow row by row. Null for "too many to list". */
export interface Revision {
  revision: number;
  ids: { [Name in TableName]?: string[] | null };
}

const FRESH: Meta = {
  revision: 0,
  cursor: null,
  receiptsAfter: 0,
  isReady: false,
  device: null,
  token: null,
  waits: {},
};

export class TabletDb extends Dexie {
  declare outbox: Table<OutboxEntry, number, Omit<OutboxEntry, 'seq'> & { seq?: number }>;
  declare journal: Table<JournalEntry, number>;
  declare files: Table<LocalFile, string>;
  declare uploads: Table<Upload, string>;
  declare revisions: Table<Revision, number>;
  declare meta: Table<Meta, string>;

  constructor(name = 'batch-tracker', options: DexieOptions = {}) {
    super(name, { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });
    // A later version may drop confirmed rows and reset the cursor. It must keep outbox, journal, files and uploads.
    this.version(1).stores({
      outbox: '++seq',
      journal: 'seq, confirmedAt',
      files: 'hash',
      uploads: 'hash, state',
      revisions: 'revision',
      meta: '',
      settings: 'id',
      storedFiles: 'id',
      peptides: 'id',
      productLinks: 'id',
      batches: 'id, peptideId',
      codeClaims: 'id, codeKey',
      recalls: 'id, batchId',
      inventoryItems: 'id, peptideId, batchKey',
      orders: 'id, numberKey',
      allocations: 'id, orderId',
      movements: 'id, itemId',
      recallContacts: 'id',
      attentionItems: 'id',
    });
  }

  confirmed<Name extends TableName>(name: Name): Table<Row<Name>, string> {
    return this.table(name);
  }

  /** It remembers what it reads, so it is good for one revision. */
  confirmedSource(): BulkSource {
    const source = cached({
      get: (table, id) => this.confirmed(table).get(id),
      findBy: (table, field, value) => this.confirmed(table).where(field).equals(value).toArray(),
    });
    return {
      ...source,
      prefetch: (table, field, values) =>
        this.transaction('r', table, () =>
          Promise.all(
            [...new Set(values)].map((value) =>
              field === 'id' ? source.get(table, value) : source.findBy(table, field, value),
            ),
          ),
        ),
    };
  }

  readMeta(): Promise<Meta> {
    return this.meta.get('meta').then((meta) => ({ ...FRESH, ...meta }));
  }

  updateMeta(change: (meta: Meta) => Partial<Meta>): Promise<Meta> {
    return this.transaction('rw', this.meta, async () => {
      const meta = await this.readMeta();
      const updated = { ...meta, ...change(meta) };
      await this.meta.put(updated, 'meta');
      return updated;
    });
  }

  /** Within a transaction on every table. With no record of the revisions, every tab loads its tables afresh. */
  async clearConfirmed(): Promise<void> {
    await Promise.all(
      [this.revisions, ...TABLE_NAMES.map((name) => this.table(name))].map((table) => table.clear()),
    );
  }
}
