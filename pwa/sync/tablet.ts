import { Dexie } from 'dexie';
import { z } from 'zod';
import type { Command, Envelope, InputOf } from '#shared-types/commands/command.ts';
import { plan, type Plan } from '#shared-types/commands/plan.ts';
import { parseOrRefuse, Warned } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { deviceNameField } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { LocalView } from './local-view.ts';
import { ServerLink, type Fetch } from './server-link.ts';
import { signIn, signOut } from './session.ts';
import { Signal } from './signal.ts';
import { SyncClient } from './sync-client.ts';
import type { LocalFile, TabletDb } from './tablet-db.ts';

/** A file that has been checked and hashed, and is stored along with the command that names it. */
export interface PickedFile extends LocalFile {
  name: string;
}

export interface SaveOptions {
  /** Go ahead in spite of warnings and questions. */
  force?: boolean;
  files?: (PickedFile | null | undefined)[];
}

export class StorageFailed extends Error {
  constructor(cause: unknown) {
    const isFull = /Quota/.test(String(cause));
    super(
      `Nothing was saved: this device's storage ${isFull ? 'is full. Free some space and try again.' : 'failed. Try again.'}`,
      { cause },
    );
  }
}

/** One tab's hold on a tablet's data. Several can share a database. */
export class Tablet {
  readonly db: TabletDb;
  readonly view: LocalView;
  readonly link: ServerLink;
  readonly sync: SyncClient;
  /** Changes whenever there is a reason to sync at once. */
  readonly syncWanted = new Signal(0);
  readonly #now: () => Date;

  constructor(db: TabletDb, fetch: Fetch, now: () => Date = () => new Date()) {
    this.db = db;
    this.#now = now;
    this.view = new LocalView(db);
    this.link = new ServerLink(fetch, async () => (await db.readMeta()).token);
    this.sync = new SyncClient(db, this.link, now);
  }

  /** Resolves once the command is safely in the outbox. Throws `Refusal`, `Warned` or `StorageFailed`, having saved nothing. */
  async run<Given extends Command>(
    command: Given,
    input: InputOf<Given>,
    { force = false, files = [] }: SaveOptions = {},
  ): Promise<Plan> {
    const envelope = { id: newId(), name: command.name, at: this.#now().toISOString(), input };
    async function planAtEntry(rows: RowSource): Promise<Plan> {
      const planned = await plan(rows, command, envelope, 'entry');
      if (!force && planned.warnings.length + planned.questions.length > 0)
        throw new Warned(planned.warnings, planned.questions);
      return planned;
    }
    const picked = files.filter((file) => file !== null && file !== undefined);
    const planned = await this.view
      .readThenStore(planAtEntry, (each) => this.#append(each.envelope, picked))
      .catch((error: unknown) => {
        throw isStorageError(error) ? new StorageFailed(error) : error;
      });
    this.requestSync();
    return planned;
  }

  requestSync(): void {
    this.syncWanted.set(this.syncWanted.value + 1);
  }

  async signIn(password: string): Promise<void> {
    await signIn(this.db, this.link, password);
    this.sync.connection.set('unknown');
    await this.#thenSync(Promise.resolve());
  }

  signOut(): Promise<void> {
    return this.#thenSync(signOut(this.db, this.link));
  }

  async rename(newName: string): Promise<void> {
    const { name } = parseOrRefuse(z.object({ name: deviceNameField }), { name: newName });
    await this.#thenSync(this.db.updateMeta(({ device }) => ({ device: device && { ...device, name } })));
  }

  /** Asks the server to stop a command's wait, and to keep it under the bell as refused. */
  giveUpWaiting(commandId: string): Promise<void> {
    return this.#thenSync(
      this.db.updateMeta(({ waits }) => ({
        waits: waits[commandId] ? { ...waits, [commandId]: { ...waits[commandId], giveUp: true } } : waits,
      })),
    );
  }

  retryUpload(hash: string): Promise<void> {
    return this.#thenSync(this.db.uploads.update(hash, { state: 'waiting' }));
  }

  discardUpload(hash: string): Promise<void> {
    const { db } = this;
    return this.#thenSync(
      db.transaction('rw', db.uploads, db.files, () =>
        Promise.all([db.uploads.delete(hash), db.files.delete(hash)]),
      ),
    );
  }

  async #thenSync(work: Promise<unknown>): Promise<void> {
    await work;
    await this.view.refresh();
    this.requestSync();
  }

  #append(envelope: Envelope, files: PickedFile[]): Promise<void> {
    const { db } = this;
    const tables =
      files.length > 0 ? [db.outbox, db.files, db.uploads, db.confirmed('storedFiles')] : [db.outbox];
    return db.transaction('rw', tables, async () => {
      for (const { name, ...file } of files) {
        const stored = await db.confirmed('storedFiles').get(file.hash);
        await db.files.put(file);
        await db.uploads.put({
          hash: file.hash,
          name,
          savedAt: envelope.at,
          ...(stored ? { state: 'stored', storedAt: envelope.at } : { state: 'waiting' }),
        });
      }
      // Through JSON, so that a replay here sees exactly what the server will.
      await db.outbox.add({ envelope: JSON.parse(JSON.stringify(envelope)) as Envelope });
    });
  }
}

function isStorageError(error: unknown): boolean {
  return error instanceof Dexie.DexieError || error instanceof DOMException;
}
