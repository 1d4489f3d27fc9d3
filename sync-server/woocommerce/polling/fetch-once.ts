import type { Services } from '../../services.ts';
import type { Connection } from '../client/authorize.ts';
import { StoreClient } from '../client/store-client.ts';
import { StoreFailure } from '../client/store-failure.ts';
import { findPollState } from './find-poll-state.ts';
import { continueSweep, fetchChanges, isSweepDue, isSweepQuick } from './passes.ts';
import { readPollResult, writePollResult, writePollState, type PollResult } from './poll-state.ts';
import { fetchEach } from './save-orders.ts';

/** Why a run was asked for. One run can answer several. `backlog` is a poll that does not wait until one is due. */
export type Reason = 'webhook' | 'schedule' | 'backlog' | 'refresh' | 'everything';

export interface FetchRequest {
  reasons: Set<Reason>;
  /** Orders that webhooks named. Each is taken off once it has been fetched. */
  storeIds: Set<number>;
}

const POLL_MS = 60_000;
const LONGEST_BACK_OFF_MS = 15 * 60_000;

/** One run, under the lease, with its outcome recorded. Resolves to whether a sweep is left unfinished. */
export async function fetchOnce(
  services: Services,
  connection: Connection,
  request: FetchRequest,
  signal: AbortSignal,
): Promise<boolean> {
  const { db, clock } = services;
  const outcome = await readPollResult(db, connection.url);
  const isAskedFor = request.reasons.has('refresh') || request.reasons.has('everything');
  if (!isAskedFor && clock().getTime() < outcome.quietUntil) return false;
  // Another process may have polled while this one waited for the lease.
  const isDue = request.reasons.has('schedule') && clock().getTime() >= outcome.dueAt;
  const isPoll = isAskedFor || isDue || request.reasons.has('backlog');
  if (!isPoll && request.storeIds.size === 0) return false;

  try {
    const client = new StoreClient(connection, signal);
    const state = await findPollState(services, client, connection.url);
    const run = { services, client, state };
    await fetchEach(run, drain(request.storeIds));
    if (isPoll) await fetchChanges(run);
    await writePollState(db, state);
    if (!isPoll) return false;

    if (request.reasons.has('everything')) state.sweep = null;
    const wantsSweep = request.reasons.has('everything') || (isAskedFor && isSweepQuick(state));
    if (wantsSweep || isSweepDue(state, clock())) await continueSweep(run);
    await writePollResult(db, succeeded(outcome, clock()));
    return state.sweep !== null;
  } catch (error) {
    if (signal.aborted) throw error;
    const failure = error instanceof StoreFailure ? error : undefined;
    if (failure) services.log.warn({ cause: failure.message }, 'Fetching store orders failed');
    await writePollResult(db, failed(outcome, clock(), failure));
    throw error;
  }
}

/** An id that is named again while it is being fetched is fetched again. One that fails is left to the polls. */
function* drain(ids: Set<number>): Generator<number> {
  for (const id of ids) {
    ids.delete(id);
    yield id;
  }
}

function succeeded({ url }: PollResult, now: Date): PollResult {
  const clean = { lastError: null, lastErrorAt: null, failures: 0, quietUntil: 0 };
  return { ...clean, url, lastSuccessAt: now.toISOString(), dueAt: now.getTime() + POLL_MS };
}

export function backOffMs(earlierFailures: number): number {
  return Math.min(POLL_MS * 2 ** earlierFailures, LONGEST_BACK_OFF_MS);
}

function failed(outcome: PollResult, now: Date, failure: StoreFailure | undefined): PollResult {
  const quietUntil = now.getTime() + (failure?.traits.retryAfterMs ?? 0);
  return {
    ...outcome,
    lastError: failure?.message ?? "This server failed while saving the store's orders. Its log says why.",
    lastErrorAt: now.toISOString(),
    failures: outcome.failures + 1,
    dueAt: Math.max(now.getTime() + backOffMs(outcome.failures), quietUntil),
    quietUntil,
  };
}
