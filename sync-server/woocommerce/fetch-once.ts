import type { Services } from '../services.ts';
import type { Connection } from './authorize.ts';
import { readOutcome, writeOutcome, writePlace, type Outcome } from './fetch-records.ts';
import { findPlace } from './find-place.ts';
import { fetchEach } from './intake.ts';
import { continueSweep, fetchChanges, isSweepDue, isSweepQuick } from './passes.ts';
import { StoreClient } from './store-client.ts';
import { StoreFailure } from './store-failure.ts';

/** Why a run was asked for. One run can answer several. `backlog` is a poll that does not wait until one is due. */
export type Reason = 'webhook' | 'schedule' | 'backlog' | 'refresh' | 'everything';

export interface Errand {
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
  errand: Errand,
  signal: AbortSignal,
): Promise<boolean> {
  const { db, clock } = services;
  const outcome = await readOutcome(db, connection.url);
  const isAskedFor = errand.reasons.has('refresh') || errand.reasons.has('everything');
  if (!isAskedFor && clock().getTime() < outcome.quietUntil) return false;
  // Another process may have polled while this one waited for the lease.
  const isDue = errand.reasons.has('schedule') && clock().getTime() >= outcome.dueAt;
  const isPoll = isAskedFor || isDue || errand.reasons.has('backlog');
  if (!isPoll && errand.storeIds.size === 0) return false;

  try {
    const client = new StoreClient(connection, signal);
    const place = await findPlace(services, client, connection.url);
    const run = { services, client, place };
    await fetchEach(run, drain(errand.storeIds));
    if (isPoll) await fetchChanges(run);
    await writePlace(db, place);
    if (!isPoll) return false;

    if (errand.reasons.has('everything')) place.sweep = null;
    const wantsSweep = errand.reasons.has('everything') || (isAskedFor && isSweepQuick(place));
    if (wantsSweep || isSweepDue(place, clock())) await continueSweep(run);
    await writeOutcome(db, succeeded(outcome, clock()));
    return place.sweep !== null;
  } catch (error) {
    if (signal.aborted) throw error;
    const failure = error instanceof StoreFailure ? error : undefined;
    if (failure) services.log.warn({ cause: failure.message }, 'Fetching store orders failed');
    await writeOutcome(db, failed(outcome, clock(), failure));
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

function succeeded({ url }: Outcome, now: Date): Outcome {
  const clean = { lastError: null, lastErrorAt: null, failures: 0, quietUntil: 0 };
  return { ...clean, url, lastSuccessAt: now.toISOString(), dueAt: now.getTime() + POLL_MS };
}

function failed(outcome: Outcome, now: Date, failure: StoreFailure | undefined): Outcome {
  const quietUntil = now.getTime() + (failure?.traits.retryAfterMs ?? 0);
  const backOff = Math.min(POLL_MS * 2 ** outcome.failures, LONGEST_BACK_OFF_MS);
  return {
    ...outcome,
    lastError: failure?.message ?? "This server failed while saving the store's orders. Its log says why.",
    lastErrorAt: now.toISOString(),
    failures: outcome.failures + 1,
    dueAt: Math.max(now.getTime() + backOff, quietUntil),
    quietUntil,
  };
}
