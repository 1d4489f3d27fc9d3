import { setTimeout as pause } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import type { Knex } from 'knex';
import { ensureRoom } from './disk.ts';
import { isOutage } from './outage.ts';
import { allowPauses } from './time-limits.ts';

const REST_MS = 10;
const MAX_RESTS = 10;

/** What the users of one open database share within a process. knex carries it, into transactions too. */
export class Coordinator {
  /** Undefined on PostgreSQL, whose disk is not ours to see. */
  readonly #embeddedIn: string | undefined;
  readonly #writes = new Mutex();
  readonly #jobs = new Set<string>();
  #lastOutage: unknown;

  constructor(embeddedIn?: string) {
    this.#embeddedIn = embeddedIn;
  }

  static of(db: Knex): Coordinator {
    return db.userParams.coordinator as Coordinator;
  }

  /**
   * A transaction that takes the write lock. They queue here, where waiting uses no connection, so that reads go on
   * however long the lock is held. When one fails on an outage, those queued behind it fail at once.
   */
  write<Result>(db: Knex, work: (trx: Knex.Transaction) => Promise<Result>): Promise<Result> {
    if (db.isTransaction) return db.transaction(work);
    const earlierOutage = this.#lastOutage;
    return this.#writes.runExclusive(async () => {
      if (this.#lastOutage !== earlierOutage) throw this.#lastOutage;
      try {
        return await db.transaction(work);
      } catch (error) {
        if (isOutage(error)) this.#lastOutage = error;
        throw error;
      }
    });
  }

  /**
   * For a long read of one state of the shop, which must hold up no other read. A transaction would keep the embedded
   * database's one connection, so there it holds back the writes instead.
   */
  snapshot<Result>(db: Knex, work: (db: Knex) => Promise<Result>): Promise<Result> {
    if (this.#embeddedIn !== undefined && !db.isTransaction) return this.#writes.runExclusive(() => work(db));
    return db.transaction((trx) => allowPauses(trx).then(() => work(trx)), {
      isolationLevel: 'repeatable read',
      readOnly: true,
    });
  }

  /** Between the commits of a long job. On the embedded database, a waiting request gets to make all of its queries. */
  async giveWay(db: Knex): Promise<void> {
    if (this.#embeddedIn === undefined) return;
    const { pool } = db.client as { pool?: { numUsed(): number } };
    for (let rests = 0; rests < MAX_RESTS; rests++) {
      await pause(REST_MS);
      if (pool?.numUsed() === 0) return;
    }
  }

  /** Runs a slow statement apart from any commit, so that no request has to wait for both. */
  upkeep(db: Knex, statement: string): Promise<void> {
    return this.#writes.runExclusive(async () => {
      await this.giveWay(db);
      await db.raw(statement);
      await this.giveWay(db);
    });
  }

  /** Stops writes just short of a full disk, so that reads go on, and writes too as soon as there is space. */
  ensureRoom(bytes = 0): void {
    if (this.#embeddedIn !== undefined) ensureRoom(this.#embeddedIn, bytes);
  }

  /** Runs a job unless some server is already running it. The lock is freed if that process dies. */
  async unlessRunning(db: Knex, job: string, work: () => Promise<void>): Promise<void> {
    if (this.#jobs.has(job)) return;
    this.#jobs.add(job);
    try {
      if (this.#embeddedIn !== undefined) return await work();
      await db.transaction(async (trx) => {
        await allowPauses(trx);
        const claim = trx.raw('pg_try_advisory_xact_lock(hashtext(?)) as "isOurs"', [job]);
        if ((await trx.first<{ isOurs: boolean }>(claim)).isOurs) await work();
      });
    } finally {
      this.#jobs.delete(job);
    }
  }
}
