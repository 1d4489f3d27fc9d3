import { z } from 'zod';
import { refuseUnlessPermitted } from '#shared-types/access/permission.ts';
import type { Role } from '#shared-types/access/person.ts';
import type { AttentionItem } from '#shared-types/attention/attention-item.ts';
import { acceptancesOf } from '#shared-types/attention/held-commands.ts';
import type { Command, Envelope, InputOf } from '#shared-types/commands/command.ts';
import { plan, type Plan } from '#shared-types/commands/plan.ts';
import { parseOrRefuse, Warned } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { planSteps, type Step } from '#shared-types/commands/steps.ts';
import { deviceNameField } from '#shared-types/sync/protocol.ts';
import { newId } from '#shared-types/values/random.ts';
import { correctedTime, hasClockGoneBack } from './clock.ts';
import { newUpload } from './file-transfers.ts';
import { followRebuiltServer } from './fork.ts';
import { LocalView, type Save } from './local-view.ts';
import { roleOf } from './role.ts';
import { ServerLink, type Fetch } from './server-link.ts';
import { leaveShop, recogniseDevice, signIn, signOut } from './session.ts';
import { signedBy } from './sign.ts';
import { Signal } from './signal.ts';
import { isStorageError, StorageFailed } from './storage/storage-failure.ts';
import { INITIAL_META, type LocalFile, type Meta } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';
import { SyncClient } from './sync-client.ts';

/** A file that has been checked and hashed, and is stored along with the command that names it. */
export interface PickedFile extends LocalFile {
  name: string;
}

export interface SaveOptions {
  /** Go ahead in spite of warnings and questions. */
  force?: boolean;
  files?: (PickedFile | null | undefined)[];
  /** A screen's own questions. They are put together with the command's, so that one answer skips none. */
  questions?: string[];
  /** A screen's own reason to refuse, judged on the same rows as the command. */
  check?(rows: RowSource): Promise<void>;
}

/** One tab's access to a tablet's data. Several can share a database. */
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

  /** The present by the server's clock, as far as this device can tell. */
  now(): Date {
    return correctedTime(this.#meta, this.#now());
  }

  hasClockGoneBack(): boolean {
    return hasClockGoneBack(this.#meta, this.#now());
  }

  get role(): Role {
    return roleOf(this.#meta);
  }

  get #meta(): Meta {
    return this.view.state.value?.meta ?? INITIAL_META;
  }

  /** Resolves once the command is safely in the outbox. Throws `Refusal`, `Warned` or `StorageFailed`, having saved nothing. */
  run<Given extends Command>(
    command: Given,
    input: InputOf<Given>,
    { force = false, files = [], questions = [], check }: SaveOptions = {},
  ): Promise<Plan> {
    const id = newId();
    return this.#save(files, async (rows) => {
      await refuseUnlessPermitted(this.role, command, { input }, rows);
      await check?.(rows);
      const envelope = { id, name: command.name, input, ...this.#timeOfSave() };
      const atEntry = await plan(rows, command, envelope, 'entry');
      const asked = [...questions, ...atEntry.questions];
      if (!force && atEntry.warnings.length + asked.length > 0) throw new Warned(atEntry.warnings, asked);
      return { ...atEntry, envelopes: [atEntry.envelope] };
    });
  }

  /** Saves all of these commands or none. At sync each stands alone, so one record's trouble costs no other its work. */
  async runAll(
    steps: Step[],
    { force = false, files = [] }: Pick<SaveOptions, 'force' | 'files'> = {},
  ): Promise<void> {
    const withIds = steps.map((step) => ({ ...step, id: newId() }));
    await this.#save(files, async (rows) => {
      for (const step of steps) await refuseUnlessPermitted(this.role, step.command, step, rows);
      return { envelopes: await planSteps(rows, withIds, this.#timeOfSave(), force) };
    });
  }

  /** Queues the commands of these held items as their author made them. Each applies once, however often it is accepted. */
  async acceptHeld(items: readonly AttentionItem[]): Promise<void> {
    await this.#save([], () => Promise.resolve({ envelopes: acceptancesOf(items) }));
  }

  #timeOfSave(): Pick<Envelope, 'at' | 'clock'> {
    const clock = { deviceTime: this.#now().toISOString(), syncedAt: this.#meta.syncedAt };
    return { at: this.now().toISOString(), clock };
  }

  async #save<Answer extends Save>(
    files: NonNullable<SaveOptions['files']>,
    prepare: (rows: RowSource) => Promise<Answer>,
  ): Promise<Answer> {
    const picked = files.filter((file) => file !== null && file !== undefined);
    const saved = await this.view
      .append(async (rows) => {
        const answer = await prepare(rows);
        const { person } = this.#meta;
        return {
          ...answer,
          envelopes: answer.envelopes.map((envelope) => (person ? signedBy(person, envelope) : envelope)),
          alongside: await this.#fileWrites(picked, rows, this.now().toISOString()),
        };
      })
      .catch((error: unknown) => {
        throw isStorageError(error) ? new StorageFailed(error) : error;
      });
    // The files are stored, so a failure to show them is no failure to save. The next refresh tries again.
    if (picked.length > 0) await this.view.refresh().catch(() => {});
    this.requestSync();
    return saved;
  }

  requestSync(): void {
    this.syncWanted.set(this.syncWanted.value + 1);
  }

  /** With no name, the password is the shop's. */
  async signIn(password: string, name?: string): Promise<void> {
    await signIn(this.db, this.link, password, name);
    this.sync.connection.set('unknown');
    await this.#thenSync(Promise.resolve());
  }

  signOut(): Promise<void> {
    return this.#thenSync(signOut(this.db));
  }

  recognise(): Promise<void> {
    return this.#thenSync(recogniseDevice(this.db, this.link));
  }

  acknowledgeCleared(): Promise<void> {
    return this.#thenSync(this.db.updateMeta(() => ({ cleared: null })));
  }

  async followRebuiltServer(): Promise<void> {
    await this.#thenSync(followRebuiltServer(this.db));
  }

  async leaveShop(): Promise<void> {
    await leaveShop(this.db);
    this.sync.connection.set('unknown');
    await this.#thenSync(Promise.resolve());
  }

  async rename(newName: string): Promise<void> {
    const { name } = parseOrRefuse(z.object({ name: deviceNameField }), { name: newName });
    await this.#thenSync(this.db.updateMeta(({ device }) => ({ device: device && { ...device, name } })));
  }

  /** Asks the server to stop waiting for a command's record, and to put the command under the bell as refused. */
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

  async #fileWrites(files: PickedFile[], rows: RowSource, savedAt: string): Promise<Save['alongside']> {
    if (files.length === 0) return undefined;
    const { db } = this;
    const uploads = await Promise.all(
      files.map(async ({ hash, name }) =>
        newUpload({ hash, name, savedAt }, await rows.get('storedFiles', hash)),
      ),
    );
    const contents = files.map(({ hash, type, bytes }) => ({ hash, type, bytes }));
    return {
      tables: [db.files, db.uploads],
      write: () => Promise.all([db.files.bulkPut(contents), db.uploads.bulkPut(uploads)]),
    };
  }
}
