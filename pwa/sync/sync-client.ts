import type { ReturnLogReply } from '#shared-types/sync/protocol.ts';
import { BatchSize } from './batch-size.ts';
import { downloadPictures, uploadFiles, type UploadOutcome } from './file-transfers.ts';
import { Forked, recoverFromFork } from './fork.ts';
import { Puller } from './pull.ts';
import { Pusher } from './push.ts';
import { isHandingOver } from './role.ts';
import { Rejected, Unreachable, type ServerLink } from './server-link.ts';
import { endSessionOnServer, handInWork, shutOut } from './session.ts';
import { handBackLogs, isLogWhole } from './shop-log.ts';
import { Signal } from './signal.ts';
import { isStorageError, isStorageFull, withReopening } from './storage/storage-failure.ts';
import type { Meta } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';

/** How the latest attempt to sync went. `catching-up` has got some way, and has more to do. */
export type Connection =
  | 'unknown'
  | 'online'
  | 'catching-up'
  | 'offline'
  | 'failing'
  | 'storage-full'
  | 'storage-failed'
  | 'signed-out'
  | 'outdated'
  | 'stopped';

/** Single rounds of sync. When they run is the business of `sync-loop.ts`. */
export class SyncClient {
  readonly connection = new Signal<Connection>('unknown');
  readonly #db: TabletDb;
  readonly #link: ServerLink;
  readonly #pushSize: BatchSize;
  readonly #uploadSize: BatchSize;
  readonly #pusher: Pusher;
  readonly #puller: Puller;
  #hasProgressed = false;
  #picturesRevision: number | undefined;

  constructor(db: TabletDb, link: ServerLink, now: () => Date) {
    const onProgress = (): void => {
      this.#hasProgressed = true;
      this.connection.set('catching-up');
    };
    this.#db = db;
    this.#link = link;
    this.#pushSize = new BatchSize(link, now, onProgress);
    this.#uploadSize = new BatchSize(link, now);
    this.#pusher = new Pusher(db, link, this.#pushSize, now);
    this.#puller = new Puller(db, link, new BatchSize(link, now, onProgress), now);
  }

  /** Pushes and pulls in turn. It never throws: the outcome is the connection's new state. */
  async syncCommands(): Promise<Connection> {
    this.#hasProgressed = false;
    const outcome = await withReopening(this.#db, () => this.#attempt()).catch(connectionAfter);
    const connection = outcome === 'offline' && this.#hasProgressed ? 'catching-up' : outcome;
    this.connection.set(connection);
    return connection;
  }

  /** Apart from commands, so that a slow upload holds none of them up. */
  async syncFiles(): Promise<UploadOutcome> {
    const { cursor, isReady, revision } = await this.#db.readMeta();
    // Only a whole pull tells which files the server has.
    if (!cursor || !isReady) return 'idle';
    const outcome = await uploadFiles(this.#db, this.#link, this.#uploadSize);
    if (revision !== this.#picturesRevision) await downloadPictures(this.#db, this.#link);
    this.#picturesRevision = revision;
    return outcome;
  }

  async #attempt(): Promise<Connection> {
    const db = this.#db;
    const meta = await db.readMeta();
    const { token, endedTokens, isReady, stoppedBy, disabled } = meta;
    if (endedTokens.length > 0) await endSessionOnServer(db, this.#link).catch(() => {});
    if (token === null) {
      await this.#offerLogs();
      if (disabled?.token) await handInWork(db, this.#pusher, disabled.token);
      return 'unknown';
    }
    try {
      this.#pusher.startRound(token);
      if (isHandingOver(meta)) await this.#pusher.sendAll();
      if (!isReady) await this.#puller.pull();
      await this.#exchange();
      if (stoppedBy) await db.updateMeta(() => ({ stoppedBy: null }));
      return 'online';
    } catch (error) {
      if (error instanceof Rejected) {
        const stop = stopOf(error);
        if (stop && stop !== stoppedBy) await db.updateMeta(() => ({ stoppedBy: stop }));
        if (error.status === 401) await this.#turnedAway(token, error, stoppedBy);
      }
      if (!(error instanceof Forked)) throw error;
      this.#pusher.forgetAnswers();
      if (error.replay) await handBackLogs(db, this.#link, this.#pushSize);
      await recoverFromFork(db, error);
      return this.#attempt();
    }
  }

  async #turnedAway(token: string, { code }: Rejected, stoppedBy: Meta['stoppedBy']): Promise<void> {
    const reason = code === 'revoked' || code === 'disabled' ? code : (await this.#offerLogs())?.shutOut;
    // A server that lacks this device's data must not make the device drop it.
    if (reason && !stoppedBy) await shutOut(this.#db, token, reason);
  }

  /** With no session, the tablet cannot learn whether the server was restored. It asks again at each attempt. */
  #offerLogs(): Promise<ReturnLogReply | undefined> {
    return handBackLogs(this.#db, this.#link, this.#pushSize).catch((error: unknown) => {
      if (connectionAfter(error) === 'outdated') throw error;
      return undefined;
    });
  }

  /** Neither direction waits for the other to end: a long queue must not keep a recall out. */
  async #exchange(): Promise<void> {
    const [pusher, puller] = [this.#pusher, this.#puller];
    for (let isDone = false; !isDone;) {
      let [isAllSent, pushFailure]: [boolean, unknown] = [false, undefined];
      try {
        isAllSent = !puller.isUnderWay && (await pusher.takeTurn());
      } catch (error) {
        if (!['offline', 'failing'].includes(connectionAfter(error)) || error instanceof Forked) throw error;
        pushFailure = error;
      }
      const isSettled = await puller.pull({ awaiting: pusher.repeats, isAllSent });
      if (pushFailure) throw pushFailure;
      isDone = isAllSent && isSettled && isLogWhole(await this.#db.readMeta());
    }
    pusher.forgetAnswers();
  }
}

function stopOf({ code }: Rejected): Meta['stoppedBy'] {
  return code === 'other_shop' || code === 'ahead_of_server' ? code : null;
}

function connectionAfter(error: unknown): Connection {
  if (error instanceof Unreachable) return 'offline';
  if (isStorageError(error)) return isStorageFull(error) ? 'storage-full' : 'storage-failed';
  if (!(error instanceof Rejected)) return 'failing';
  if (error.code === 'update_needed') return 'outdated';
  if (stopOf(error)) return 'stopped';
  return error.status === 401 ? 'signed-out' : 'failing';
}
