import type { Database } from '#db/connect.ts';
import type { Config } from './config.ts';
import type { Services } from './services.ts';

const EVERY_MS = 10 * 60_000;

/** Starts the routine upkeep, and returns what stops it. */
export function startMaintenance(
  database: Database,
  { services: { db, log } }: { services: Services; config: Config },
): () => Promise<void> {
  async function tidy(): Promise<void> {
    await db('rateLimits').where('expire', '<', Date.now()).delete();
    if (!database.isEmbedded) return;
    // The embedded engine has no autovacuum and no checkpointer.
    await db.raw('vacuum analyze');
    await db.raw('checkpoint');
  }

  let running = Promise.resolve();
  const timer = setInterval(() => {
    running = running
      .then(tidy)
      .catch((error: unknown) => log.error({ err: error }, 'Database upkeep failed'));
  }, EVERY_MS);
  return () => {
    clearInterval(timer);
    return running;
  };
}
