import type { Database } from '#db/connect.ts';
import { Coordinator } from '#db/coordinator.ts';
import { ensureRoom } from '#db/disk.ts';
import { reviewCopies } from './backup/copies.ts';
import { backUpIfDue, prepareRetry, reviewDailyBackup } from './backup/daily-backup.ts';
import type { Config } from './config.ts';
import { reviewDisk } from './disk-warning.ts';
import { dropAbandonedUploads } from './files/upload-route.ts';
import type { Services } from './services.ts';
import { trimLog } from './shop-log/stored-log.ts';

const MINUTE_MS = 60_000;

/** Starts the routine upkeep, and returns what stops it. */
export async function startMaintenance(
  { isEmbedded }: Database,
  { services, config }: { services: Services; config: Config },
): Promise<() => Promise<void>> {
  const { db, log } = services;
  const stopping = new AbortController();
  const logFailure = (error: unknown): void => log.error({ err: error }, 'Routine upkeep failed');

  function every(
    minutes: number,
    chore: () => PromiseLike<unknown>,
    { startsNow = false } = {},
  ): () => Promise<void> {
    let running: Promise<void> | undefined;
    function run(): void {
      running ??= Promise.resolve(chore())
        .catch(logFailure)
        .then(() => (running = undefined));
    }
    if (startsNow) run();
    const timer = setInterval(run, minutes * MINUTE_MS);
    return async () => {
      clearInterval(timer);
      await running;
    };
  }

  async function reviewBell(): Promise<void> {
    await reviewDisk(services, config);
    await reviewDailyBackup(services);
    await reviewCopies(services);
  }

  async function backUp(): Promise<void> {
    await backUpIfDue(services, config.dataDir, stopping.signal).finally(reviewBell);
  }

  const upkeep = (statement: string): Promise<void> => Coordinator.of(db).upkeep(db, statement);

  async function vacuum(): Promise<void> {
    ensureRoom(config.dataDir);
    await upkeep('vacuum analyze');
  }

  // A restored database holds the items of another time, and perhaps of another machine.
  await reviewBell().catch(logFailure);
  const startsNow = (await prepareRetry(db, config.dataDir).catch(logFailure)) === true;
  const stoppers = [
    every(1, backUp, { startsNow }),
    every(60, () => dropAbandonedUploads(db, services.clock())),
    every(60, () => trimLog(db, services.clock())),
    every(10, () => db('rateLimits').where('expire', '<', Date.now()).delete()),
    // The embedded engine has no checkpointer, without which its log grows for ever, and no autovacuum.
    ...(isEmbedded ? [every(1, () => upkeep('checkpoint')), every(10, vacuum)] : []),
  ];
  return async () => {
    stopping.abort();
    await Promise.all(stoppers.map((stop) => stop()));
  };
}
