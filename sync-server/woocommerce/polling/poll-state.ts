import type { Knex } from 'knex';
import { z } from 'zod';
import { storeStatus } from '#shared-types/store/store-status.ts';
import { readServerValue, writeServerValue } from '../../data/server-values.ts';

/** How far fetching has come. Only the holder of the lease writes it. Times are in milliseconds. */
const pollState = z.object({
  url: z.string(),
  /** Starts the row id of each of this store's orders, as another store would use the same numbers. */
  series: z.string(),
  /** By the store's clock, when the last finished pass over changes began. */
  cursor: z.number().nullable(),
  /** Where an unfinished sweep of every order goes on. */
  sweep: z.object({ page: z.int(), highestId: z.int() }).nullable(),
  lastSweep: z.object({ endedAt: z.number(), pages: z.int() }).nullable(),
  unreadableOrders: storeStatus.shape.unreadableOrders,
});
export type PollState = z.infer<typeof pollState>;

/** How the last run went, and when the next is due. */
const pollResult = storeStatus.pick({ lastSuccessAt: true, lastError: true, lastErrorAt: true }).extend({
  url: z.string(),
  failures: z.int(),
  dueAt: z.number(),
  /** Until then the store has asked to be left alone. */
  quietUntil: z.number(),
});
export type PollResult = z.infer<typeof pollResult>;

export function readPollState(db: Knex): Promise<PollState | undefined> {
  return readServerValue(db, 'storePlace', pollState);
}

export function writePollState(db: Knex, value: PollState): Promise<void> {
  return writeServerValue(db, 'storePlace', value);
}

export async function readPollResult(db: Knex, url: string): Promise<PollResult> {
  const stored = await readServerValue(db, 'storeOutcome', pollResult);
  if (stored?.url === url) return stored;
  return {
    url,
    lastSuccessAt: null,
    lastError: null,
    lastErrorAt: null,
    failures: 0,
    dueAt: 0,
    quietUntil: 0,
  };
}

export function writePollResult(db: Knex, value: PollResult): Promise<void> {
  return writeServerValue(db, 'storeOutcome', value);
}

export async function readLastWebhookAt(db: Knex): Promise<string | null> {
  return (await readServerValue(db, 'storeWebhookAt', z.string())) ?? null;
}

export function writeLastWebhookAt(db: Knex, at: Date): Promise<void> {
  return writeServerValue(db, 'storeWebhookAt', at.toISOString());
}
