import { HttpError } from '../../http/errors.ts';
import type { Services } from '../../services.ts';
import { StoreClient } from '../client/store-client.ts';
import { StoreFailure } from '../client/store-failure.ts';
import type { SavedConnection } from '../connection/saved-connection.ts';
import { backOffMs } from '../polling/fetch-once.ts';
import { findPollState } from '../polling/find-poll-state.ts';
import { readPollResult, writePollResult } from '../polling/poll-state.ts';
import type { Run } from '../polling/save-orders.ts';
import { dueEntries, noteFailure, type Entry } from './queue.ts';
import { readIfReady, record } from './ready-order.ts';
import { tellOrder } from './tell-order.ts';

/** Then fetching has a turn. */
const ORDERS_PER_RUN = 10;
/** The store itself is likely at fault, and the other orders wait for the next check. */
const FAILURES_PER_RUN = 3;
const ASKED_TO_WAIT =
  'The store is limiting requests or is down for maintenance, and has asked this server to wait.';
/** The queue tries again, so the client need not. */
const ONE_TRY = { timeoutMs: 60_000, pausesMs: [] };

/** One run, under the lease. Resolves to whether another should follow at once. */
export async function writeBackOnce(
  services: Services,
  saved: SavedConnection,
  signal: AbortSignal,
): Promise<boolean> {
  const { db, clock } = services;
  const url = (await saved.read())?.url ?? '';
  const entries = await dueEntries(db, clock(), ORDERS_PER_RUN);
  let run: Run | undefined;
  let failures = 0;
  for (const entry of entries) {
    signal.throwIfAborted();
    try {
      if (!(await readIfReady(services, entry))) continue;
      if (clock().getTime() < (await readPollResult(db, url)).quietUntil)
        throw new StoreFailure(ASKED_TO_WAIT);
      run ??= await openRun(services, saved, signal);
      await tellOrder(run, entry);
    } catch (error) {
      if (signal.aborted) throw error;
      await recordFailure(services, entry, url, error);
      if (++failures === FAILURES_PER_RUN) return false;
    }
  }
  return entries.length === ORDERS_PER_RUN;
}

/** If the address is now another store's, the old store's orders are parted from it before any is written to. */
async function openRun(services: Services, saved: SavedConnection, signal: AbortSignal): Promise<Run> {
  const connection = await saved.mustRead();
  const client = new StoreClient(connection, signal, ONE_TRY);
  return { services, client, state: await findPollState(services, client, connection.url) };
}

async function recordFailure(services: Services, entry: Entry, url: string, error: unknown): Promise<void> {
  const { db, clock, log } = services;
  const now = clock();
  const reason = error instanceof HttpError ? error.message : 'This server failed. Its log says why.';
  if (error instanceof HttpError) log.warn({ cause: reason }, 'Telling the store failed');
  else log.error({ err: error }, 'Telling the store failed');

  await noteFailure(db, entry, now, new Date(now.getTime() + backOffMs(entry.failures)));
  const quietMs = error instanceof StoreFailure ? error.traits.retryAfterMs : undefined;
  if (quietMs)
    await writePollResult(db, { ...(await readPollResult(db, url)), quietUntil: now.getTime() + quietMs });
  // Nobody need hear of a failure that the first retry mends.
  if (entry.failures > 0) await record(services, entry, { state: 'failed', reason });
}
