import type { SignedInPerson } from '#shared-types/access/person.ts';
import type { Envelope } from '#shared-types/commands/command.ts';
import type { Cursor, DeviceInUse, LogEntry, Page, RecoveryStatus } from '#shared-types/sync/protocol.ts';

/* What a tablet keeps in IndexedDB beside the shop's rows. Renaming a field needs a Dexie upgrade. */

export interface OutboxEntry {
  seq: number;
  envelope: Envelope;
  /**
   * The server has applied it and the confirmed rows show that, so it is not replayed over them. It stays until the log
   * holds it too, and is sent again if the server is restored before then.
   */
  isResent?: boolean;
}

/** A packer's command that the server has applied. */
export interface SentCommand extends Pick<Page, 'rebuiltFrom' | 'at'> {
  /** Its `seq` in the outbox. */
  seq: number;
  envelope: Envelope;
  /** The server had applied it by this version. */
  version: number;
}

/** One copy of the shop's log. It is always a prefix of the server's. Each pull from zero starts another. */
export interface StoredLog {
  id: string;
  /** It holds the entries up to this version. */
  position: number;
  /** The newest commit that the tablet had heard of. */
  version: number;
  checkpoint: string;
}

export interface StoredLogEntry extends LogEntry {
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
  /** Oldest first. The last is the one being pulled. Older ones are kept until it is complete. */
  logs: StoredLog[];
  recovery: RecoveryStatus | null;
  /** A first sync has ended, so the tablet can work offline. */
  isReady: boolean;
  /** The rows were pulled by a packer, so they lack old orders and all that is private. */
  hasPackersRows: boolean;
  /** Null once signed out, and on a tablet from release 1.0 until its next pull. */
  person: SignedInPerson | null;
  device: { id: string; name: string } | null;
  /** Kept after the server forgets the session, so that the app stays open. Null once signed out. */
  token: string | null;
  /** Sessions that were signed out of here, which the server has yet to end. */
  endedTokens: string[];
  /** The last session ended because this device was revoked. */
  wasRevoked: boolean;
  /** Set when the last session ended because its person was disabled. The token serves once more, to hand in their work. */
  disabled: { name: string; token: string | null } | null;
  /** Set when the browser was found to have cleared this device's data, until a person has read that. */
  cleared: { lastSyncAt: string } | null;
  /** When the rows were last known to be current, by the server's clock. */
  syncedAt: string | null;
  /** What to add to this device's clock to get the server's. */
  clockOffsetMs: number;
  /** For a backup that is saved from here: a server that is rebuilt from it waits for these. */
  devicesInUse: DeviceInUse[];
  /** Also for that backup: ids of commands that the rows include, and that other devices may send again. */
  unconfirmedIds: string[];
  /** The last command of each file of unsent work that was loaded here lately. */
  lastLoadedIds: string[];
  /** Commands that the server told to wait, by id. */
  waits: Record<string, Wait>;
}

/** Names one state of the confirmed rows. */
export type RowsState = Pick<Meta, 'generation' | 'revision'>;

export const INITIAL_META: Meta = {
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
  hasPackersRows: false,
  person: null,
  device: null,
  token: null,
  endedTokens: [],
  wasRevoked: false,
  disabled: null,
  cleared: null,
  syncedAt: null,
  clockOffsetMs: 0,
  devicesInUse: [],
  unconfirmedIds: [],
  lastLoadedIds: [],
  waits: {},
};
