import { downloadPictures, uploadFiles } from './file-transfers.ts';
import { Forked, recoverFromFork } from './fork.ts';
import { pullChanges } from './pull.ts';
import { pushOutbox } from './push.ts';
import { Rejected, Unreachable, type ServerLink } from './server-link.ts';
import { forgetShop } from './session.ts';
import { handBackLogs, isLogWhole } from './shop-log.ts';
import { Signal } from './signal.ts';
import type { TabletDb } from './tablet-db.ts';

/** How the latest attempt to sync went. */
export type Connection =
  'unknown' | 'online' | 'offline' | 'failing' | 'signed-out' | 'outdated' | 'other-shop';

/** Single rounds of sync. When they run is the business of `sync-loop.ts`. */
export class SyncClient {
  readonly connection = new Signal<Connection>('unknown');
  readonly #db: TabletDb;
  readonly #link: ServerLink;
  readonly #now: () => Date;
  #picturesRevision: number | undefined;

  constructor(db: TabletDb, link: ServerLink, now: () => Date) {
    this.#db = db;
    this.#link = link;
    this.#now = now;
  }

  /** Pushes, then pulls. It never throws: the outcome is the connection's new state. */
  async syncCommands(): Promise<Connection> {
    const connection = await this.#attempt().catch(connectionAfter);
    this.connection.set(connection);
    return connection;
  }

  /** Apart from commands, so that a slow upload holds none of them up. True if a file was sent. */
  async syncFiles(): Promise<boolean> {
    const { cursor, isReady, revision } = await this.#db.readMeta();
    // Only a whole pull tells which files the server has.
    if (!cursor || !isReady) return false;
    const hasSent = await uploadFiles(this.#db, this.#link);
    if (revision !== this.#picturesRevision) await downloadPictures(this.#db, this.#link);
    this.#picturesRevision = revision;
    return hasSent;
  }

  async #attempt(): Promise<Connection> {
    const db = this.#db;
    const { token, isReady, hasMetOtherShop } = await db.readMeta();
    if (token === null) return this.#offerLogs().then(() => 'unknown');
    try {
      if (!isReady) await pullChanges(db, this.#link, []);
      do await this.#pushThenPull();
      while (!isLogWhole(await db.readMeta()));
      if (hasMetOtherShop) await db.updateMeta(() => ({ hasMetOtherShop: false }));
      return 'online';
    } catch (error) {
      if (error instanceof Rejected) {
        if (error.code === 'other_shop' && !hasMetOtherShop)
          await db.updateMeta(() => ({ hasMetOtherShop: true }));
        // Another shop has no say over this one's data.
        if (error.code === 'revoked' && !hasMetOtherShop) await forgetShop(db, token);
        if (error.status === 401) await this.#offerLogs();
      }
      if (!(error instanceof Forked)) throw error;
      if (error.replay) await handBackLogs(db, this.#link);
      await recoverFromFork(db, error);
      return this.#attempt();
    }
  }

  /** With no session, the tablet cannot learn whether the server was restored. It asks again at each attempt. */
  async #offerLogs(): Promise<void> {
    await handBackLogs(this.#db, this.#link).catch((error: unknown) => {
      if (connectionAfter(error) === 'outdated') throw error;
    });
  }

  async #pushThenPull(): Promise<void> {
    let repeats: string[];
    try {
      repeats = await pushOutbox(this.#db, this.#link, this.#now);
    } catch (error) {
      // A server that fails on a push can still have a recall to tell of.
      if (error instanceof Rejected && error.status >= 500 && (await this.#db.readMeta()).cursor)
        await pullChanges(this.#db, this.#link, []);
      throw error;
    }
    await pullChanges(this.#db, this.#link, repeats);
  }
}

function connectionAfter(error: unknown): Connection {
  if (error instanceof Unreachable) return 'offline';
  if (!(error instanceof Rejected)) return 'failing';
  if (error.code === 'update_needed') return 'outdated';
  if (error.code === 'other_shop') return 'other-shop';
  return error.status === 401 ? 'signed-out' : 'failing';
}
