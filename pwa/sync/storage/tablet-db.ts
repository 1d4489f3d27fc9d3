import { Dexie, type DexieOptions, type Table } from 'dexie';
import { newId } from '#shared-types/values/random.ts';
import { BlockReader } from './block-reader.ts';
import type { Block, BlockId, BlockKeys } from './block.ts';
import {
  INITIAL_META,
  type LocalFile,
  type Meta,
  type OutboxEntry,
  type SentCommand,
  type StoredLogEntry,
  type Upload,
} from './stored-records.ts';
import { upgradeFromFormat1 } from './upgrade-format-1.ts';

export class TabletDb extends Dexie {
  declare outbox: Table<OutboxEntry, number, Omit<OutboxEntry, 'seq'> & { seq?: number }>;
  declare sent: Table<SentCommand, number>;
  declare log: Table<StoredLogEntry, [logId: string, version: number]>;
  declare files: Table<LocalFile, string>;
  declare uploads: Table<Upload, string>;
  declare blocks: Table<Block, BlockId>;
  declare blockKeys: Table<BlockKeys, BlockId>;
  declare meta: Table<Meta, string>;
  /** The server's rows, as last pulled. */
  readonly confirmed: BlockReader = new BlockReader(this);

  constructor(name = 'batch-tracker', options: DexieOptions = {}) {
    super(name, { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });
    // An upgrade keeps the outbox, the log and the files, and leaves rows that the new code can work on offline.
    this.version(1).stores({
      outbox: '++seq',
      journal: 'seq, confirmedAt',
      files: 'hash',
      uploads: 'hash, state',
      meta: '',
      blocks: '[table+number]',
      blockKeys: '[table+number], [table+revision]',
    });
    // `journal` stays, empty: a tab of release 1.0 that is still open cannot save without it.
    this.version(2)
      .stores({ log: '[logId+version], expiresAt', sent: 'seq, at, rebuiltFrom' })
      .upgrade(upgradeFromFormat1);
  }

  /** The whole outbox, or what was queued after one entry. */
  outboxAfter(entry: OutboxEntry | undefined): Promise<OutboxEntry[]> {
    return (entry ? this.outbox.where('seq').above(entry.seq) : this.outbox).toArray();
  }

  readMeta(): Promise<Meta> {
    return this.meta.get('meta').then((meta) => ({ ...INITIAL_META, ...meta }));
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
