import { Dexie, type DexieOptions, type Table } from 'dexie';
import type { Envelope } from '#shared-types/commands/command.ts';
import type { Cursor, DeviceInUse, LogEntry, RecoveryStatus } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { BlockReader } from './blocks/block-reader.ts';
import type { Block, BlockId, BlockKeys } from './blocks/block.ts';
import { upgradeFromFormat1 } from './upgrade-format-1.ts';

export interface OutboxEntry {
  seq: number;
  envelope: Envelope;
  /**
   * The confirmed rows hold its effect, so it is not replayed over them. It stays until the log holds it too, and is
   * sent again if the server is restored before then.
   */
  isResent?: boolean;
}

/** One copy of the shop's log, which is always a beginning of the server's. Each pull from zero starts another. */
export interface HeldLog {
  id: string;
  /** It holds the entries up to this version. */
  position: number;
  /** The newest commit that the tablet had heard of. */
  version: number;
  checkpoint: string;
}

export interface HeldEntry extends LogEntry {
  logId: string;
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
  /** Null until the first pull. It is kept through a sign-out, like the logs. */
  shopId: string | null;
  /** The server last met was another shop's, or was rebuilt from a device that had less than this one. */
  stoppedBy: 'other_shop' | 'ahead_of_server' | null;
  /** The schema that the confirmed rows were pulled under. */
  schema: number | null;
  cursor: Cursor | null;
  receiptsAfter: number;
  /** Oldest first. The last goes with the cursor, and the others stay until it is whole. */
  logs: HeldLog[];
  recovery: RecoveryStatus | null;
  /** A first sync has ended, so the tablet holds the whole shop. */
  isReady: boolean;
  device: { id: string; name: string } | null;
  /** Kept after the server forgets the session, so that the app stays open. Null once signed out. */
  token: string | null;
  /** Sessions that were signed out of here, which the server has yet to end. */
  endedTokens: string[];
  /** The last session ended because this device was revoked. */
  wasRevoked: boolean;
  /** Set when the browser was found to have cleared this device's data, until a person has read that. */
  cleared: { lastSyncAt: string } | null;
  /** When the rows were last known to be current, by the server's clock. */
  syncedAt: string | null;
  /** What to add to this device's clock to get the server's. */
  clockOffsetMs: number;
  /** For a backup that is saved from here: a server that is rebuilt from it waits for these. */
  devicesInUse: DeviceInUse[];
  /** For the same: commands in the rows that other devices may send again. */
  unconfirmedIds: string[];
  /** The last command of each file of unsent work that was loaded here lately. */
  lastLoadedIds: string[];
  /** Commands that the server told to wait, by id. */
  waits: Record<string, Wait>;
}

/** Names one state of the confirmed rows. */
export type RowsState = Pick<Meta, 'generation' | 'revision'>;

export const FRESH: Meta = {
  revision: 0,
  generation: '',
  shopId: null,
  stoppedBy: null,
  schema: null,
  cursor: null,
  receiptsAfter: 0,
  logs: [],
  recovery: null,
  isReady: false,
  device: null,
  token: null,
  endedTokens: [],
  wasRevoked: false,
  cleared: null,
  syncedAt: null,
  clockOffsetMs: 0,
  devicesInUse: [],
  unconfirmedIds: [],
  lastLoadedIds: [],
  waits: {},
};

export class TabletDb extends Dexie {
  declare outbox: Table<OutboxEntry, number, Omit<OutboxEntry, 'seq'> & { seq?: number }>;
  declare log: Table<HeldEntry, [logId: string, version: number]>;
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
    this.version(2).stores({ log: '[logId+version], expiresAt' }).upgrade(upgradeFromFormat1);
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
