import { Mutex } from 'async-mutex';
import type { StoreStatus } from '#shared-types/store/store-status.ts';
import type { Config } from '../../config.ts';
import { HttpError } from '../../http/errors.ts';
import type { Services } from '../../services.ts';
import { StoreFailure } from '../client/store-failure.ts';
import { SavedConnection } from '../connection/saved-connection.ts';
import { dueEntries, endBackOff } from '../write-back/queue.ts';
import { reportFailures } from '../write-back/report-failures.ts';
import { writeBackOnce } from '../write-back/write-back-once.ts';
import { fetchOnce, type FetchRequest, type Reason } from './fetch-once.ts';
import { isLeased, withLease } from './lease.ts';
import { readLastWebhookAt, readPollResult, readPollState } from './poll-state.ts';

const CHECK_MS = 15_000;
/** Beyond this, a bulk edit reaches us faster as a list. */
const MAX_NAMED_ORDERS = 20;

/** Decides when the store is fetched or told. One run goes at a time, and all who ask for a fetch meanwhile share the next. */
export class StorePoller {
  readonly connection: SavedConnection;
  readonly #services: Services;
  readonly #storeIds = new Set<number>();
  #next: { reasons: Set<Reason>; done: Promise<void> } | undefined;
  readonly #mutex = new Mutex();
  #runsInHand = 0;
  #interruption = new AbortController();
  #isStopped = false;
  #timer: NodeJS.Timeout | undefined;
  #check: Promise<void> = Promise.resolve();

  constructor(services: Services, config: Config) {
    this.#services = services;
    this.connection = new SavedConnection(services.db, config.store);
  }

  /** Ends other work with the store when the connection changes or the server stops. */
  get interruption(): AbortSignal {
    return this.#interruption.signal;
  }

  /** Fetches at once, ignoring any back-off: the restart may have fixed the cause. */
  start(): void {
    this.#check = this.#inBackground(async () => {
      if (await this.connection.read()) await this.fetch('backlog');
    });
    this.#timer = setInterval(() => {
      this.#check = this.#check
        .then(() => this.#inBackground(() => this.fetchIfDue()))
        .then(() => this.#inBackground(() => this.writeBackIfDue()));
    }, CHECK_MS);
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearInterval(this.#timer);
    this.#interruption.abort(new HttpError(503, 'unavailable', 'The server is stopping'));
    await this.#check;
    await this.idle();
  }

  /** Drops the run in hand, which is with the old connection, and starts one with the new. */
  connectionChanged(): void {
    if (this.#isStopped) return;
    this.#interruption.abort(
      new StoreFailure('The store connection was changed during the fetch. Try again.'),
    );
    this.#interruption = new AbortController();
    this.#storeIds.clear();
    this.#fetchSoon('refresh');
    this.#check = this.#check.then(() => this.#inBackground(() => this.retryWriteBack()));
  }

  orderChanged(storeId: number): void {
    if (this.#storeIds.size >= MAX_NAMED_ORDERS) return this.#fetchSoon('backlog');
    this.#storeIds.add(storeId);
    this.#fetchSoon('webhook');
  }

  async fetchIfDue(): Promise<void> {
    const { db, clock } = this.#services;
    const connection = await this.connection.read();
    if (!connection || this.#runsInHand > 0 || (await isLeased(db))) return;
    if (clock().getTime() >= (await readPollResult(db, connection.url)).dueAt) await this.fetch('schedule');
  }

  /** Tells the store of every order whose minute has passed. A failure is recorded on its order, not thrown. */
  async writeBackIfDue(): Promise<void> {
    const services = this.#services;
    const { signal: interruption } = this.#interruption;
    let isDue = (await dueEntries(services.db, services.clock(), 1)).length > 0;
    while (isDue) {
      interruption.throwIfAborted();
      this.#runsInHand++;
      isDue = await this.#mutex.runExclusive(() =>
        withLease(services.db, interruption, (signal) =>
          writeBackOnce(services, this.connection, signal),
        ).finally(() => this.#runsInHand--),
      );
    }
    await reportFailures(services);
  }

  /** For when a person may have mended the cause of a failure. */
  async retryWriteBack(): Promise<void> {
    await endBackOff(this.#services.db);
    await this.writeBackIfDue();
  }

  /** Resolves or rejects with the first run that starts after this call. */
  fetch(reason: Reason): Promise<void> {
    if (!this.#next) {
      const reasons = new Set<Reason>();
      this.#runsInHand++;
      const done = this.#mutex.runExclusive(() =>
        this.#run({ reasons, storeIds: this.#storeIds }).finally(() => this.#runsInHand--),
      );
      this.#next = { reasons, done };
    }
    this.#next.reasons.add(reason);
    return this.#next.done;
  }

  /** Like Refresh, but a first import is waited for to its end. */
  async fetchAll(): Promise<void> {
    do {
      await this.connection.mustRead();
      await this.fetch('refresh');
    } while (!(await readPollState(this.#services.db))?.lastSweep);
  }

  async idle(): Promise<void> {
    while (this.#runsInHand > 0) await this.#mutex.waitForUnlock();
  }

  async status(): Promise<StoreStatus> {
    const { db } = this.#services;
    const url = (await this.connection.read())?.url ?? '';
    // Read first, so that "not fetching" never comes with the outcome of an earlier run.
    const isFetching = url !== '' && (this.#runsInHand > 0 || (await isLeased(db)));
    const { lastSuccessAt, lastError, lastErrorAt } = await readPollResult(db, url);
    const state = await readPollState(db);
    return {
      isConnected: url !== '',
      isFetching,
      lastSuccessAt,
      lastError,
      lastErrorAt,
      lastWebhookAt: await readLastWebhookAt(db),
      unreadableOrders: state?.url === url ? state.unreadableOrders : [],
    };
  }

  async #run(request: FetchRequest): Promise<void> {
    this.#next = undefined;
    const { signal: interruption } = this.#interruption;
    interruption.throwIfAborted();
    const isSweeping = await withLease(this.#services.db, interruption, async (signal) => {
      const connection = await this.connection.read();
      return connection !== undefined && fetchOnce(this.#services, connection, request, signal);
    });
    if (isSweeping) this.#fetchSoon('backlog');
  }

  #fetchSoon(reason: Reason): void {
    void this.#inBackground(() => this.fetch(reason));
  }

  /** A store's failure is already on record for the status. */
  async #inBackground(work: () => Promise<void>): Promise<void> {
    try {
      if (!this.#isStopped) await work();
    } catch (error) {
      if (!(error instanceof HttpError))
        this.#services.log.error({ err: error }, 'Work with the store failed');
    }
  }
}
