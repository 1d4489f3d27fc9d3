import type { Database } from '#db/connect.ts';
import { backUpIfDue } from './backup/daily-backup.ts';
import type { Config } from './config.ts';
import type { Services } from './services.ts';
import { trimLog } from './shop-log/stored-log.ts';

const MINUTE_MS = 60_000;

/** Starts the routine upkeep, and returns what stops it. */
export function startMaintenance(
  { isEmbedded }: Database,
  { services, config }: { services: Services; config: Config },
): () => Promise<void> {
  const { db, log } = services;
  const stopping = new AbortController();

  function every(minutes: number, chore: () => PromiseLike<unknown>): () => Promise<void> {
    let running: Promise<void> | undefined;
    const timer = setInterval(() => {
      running ??= Promise.resolve(chore())
        .catch((error: unknown) => log.error({ err: error }, 'Routine upkeep failed'))
        .then(() => (running = undefined));
    }, minutes * MINUTE_MS);
    return async () => {
      clearInterval(timer);
      await running;
    };
  }

  const stoppers = [
    every(1, () => backUpIfDue(services, config.dataDir, stopping.signal)),
    every(60, () => trimLog(db, services.clock())),
    every(10, () => db('rateLimits').where('expire', '<', Date.now()).delete()),
    // The embedded engine has no checkpointer, without which its log grows for ever, and no autovacuum.
    ...(isEmbedded ? [every(1, () => db.raw('checkpoint')), every(10, () => db.raw('vacuum analyze'))] : []),
  ];
  return async () => {
    stopping.abort();
    await Promise.all(stoppers.map((stop) => stop()));
  };
}
