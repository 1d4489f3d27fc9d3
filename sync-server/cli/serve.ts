import { openDatabase } from '#db/connect.ts';
import type { AppParts } from '../app.ts';
import { createLog } from '../log.ts';
import { startServer } from '../server.ts';
import type { CliCommand } from './command-line.ts';
import { openControlPort } from './control-port.ts';

export function serveCommand(site: Pick<AppParts, 'publicSite' | 'appDirectory'>): CliCommand {
  return {
    name: 'serve',
    summary: 'Migrate the database, then serve the app, the API and the public pages',
    details: `On SIGTERM or Ctrl+C it finishes the requests in hand, then stops.

Settings, from the environment or .env:
  PORT, HOST          Where to listen (3000, 127.0.0.1)
  DATA_DIR            The embedded database and the daily backups (./data)
  DATABASE_URL        Use this PostgreSQL instead
  ADMIN_PASSWORD      Without it, one is made on the first start and printed once
  PUBLIC_URL          The permanent address printed in QR codes
  TLS_CERT, TLS_KEY   Paths of a PEM certificate and its key, to serve HTTPS
  TRUST_PROXY         The number of proxies in front
  WOOCOMMERCE_URL, WOOCOMMERCE_KEY, WOOCOMMERCE_SECRET, WOOCOMMERCE_WEBHOOK_SECRET`,
    async run({ config }) {
      const database = await openDatabase(config);
      const services = { db: database.knex, clock: () => new Date(), log: createLog() };
      let closeControlPort: (() => Promise<void>) | undefined;
      try {
        if (database.isEmbedded) closeControlPort = await openControlPort(services, config);
        const server = await startServer(database, { services, config, ...site });
        const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
        if (server.newPassword) console.log(`Admin password (shown only this once): ${server.newPassword}`);
        console.log(`Batch Tracker is running at ${server.url}`);
        const ending = await Promise.race([signalled, database.failed]);
        await server.stop();
        if (ending instanceof Error) throw ending;
      } finally {
        await closeControlPort?.();
        await database.close();
      }
    },
  };
}
