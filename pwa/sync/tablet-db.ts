import { Dexie, type DexieOptions, type Table } from 'dexie';
import type { Envelope } from '#shared-types/commands/command.ts';
import type { Cursor } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { BlockReader } from './blocks/block-reader.ts';
import type { Block, BlockId, BlockKeys } from './blocks/block.ts';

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
  /** New whenever the confirmed rows are dropped, so that no tab trusts what it read of the old ones. */
  generation: string;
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

/** Names one state of the confirmed rows. */
export type RowsState = Pick<Meta, 'generation' | 'revision'>;

export const FRESH: Meta = {
  revision: 0,
  generation: '',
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
  declare blocks: Table<Block, BlockId>;
  declare blockKeys: Table<BlockKeys, BlockId>;
  declare meta: Table<Meta, string>;
  /** The server's rows, as last pulled. */
  readonly confirmed: BlockReader = new BlockReader(this);

  constructor(name = 'batch-tracker', options: DexieOptions = {}) {
    super(name, { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });
    // A later version may drop confirmed rows and reset the cursor. It must keep outbox, journal, files and uploads.
    this.version(1).stores({
      outbox: '++seq',
      journal: 'seq, confirmedAt',
      files: 'hash',
      uploads: 'hash, state',
      meta: '',
      blocks: '[table+number]',
      blockKeys: '[table+number], [table+revision]',
    });
  }

  /** The whole outbox, or what was queued after one entry. */
  outboxAfter(entry: OutboxEntry | undefined): Promise<OutboxEntry[]> {
    return (entry ? this.outbox.where('seq').above(entry.seq) : this.outbox).toArray();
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

  /** Within a transaction on every table, which must go on to raise the revision. */
  async clearConfirmed(): Promise<void> {
    await Promise.all([this.blocks.clear(), this.blockKeys.clear()]);
    await this.updateMeta(() => ({ generation: newId() }));
  }
}
