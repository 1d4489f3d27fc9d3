import { openDatabase } from '#db/connect.ts';
import { holdsData } from '../backup/holds-data.ts';
import type { Config } from '../config.ts';
import { createLog } from '../log.ts';
import { startServer } from '../server.ts';
import type { AppParts } from '../services.ts';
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
  ADMIN_PASSWORD      At least 8 characters. Without it, one is made on the first start and printed once
  PUBLIC_URL          The permanent address printed in QR codes
  TLS_CERT, TLS_KEY   Paths of a PEM certificate and its key, to serve HTTPS
  TRUST_PROXY         The number of proxies in front (1 when HOST is loopback, otherwise 0)
  WOOCOMMERCE_URL, WOOCOMMERCE_KEY, WOOCOMMERCE_SECRET, WOOCOMMERCE_WEBHOOK_SECRET`,
    async run({ config }) {
      const database = await openDatabase(config);
      const services = { db: database.knex, clock: () => new Date(), log: createLog() };
      let closeControlPort: (() => Promise<void>) | undefined;
      try {
        if (database.isEmbedded) closeControlPort = await openControlPort(services, config);
        if (!(await holdsData(services.db))) console.log(newShopNotice(config));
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

/** A start from the wrong directory would otherwise look like any other. */
function newShopNotice({ databaseUrl, dataDir }: Config): string {
  // Shows the host and database only: the rest of the address may hold a password.
  const database = databaseUrl?.replace(/\?.*/s, '').replace(/^.*(@|\/\/)/s, '');
  return databaseUrl
    ? `This is a new shop, with no records, in the PostgreSQL database ${database}\nIf you already have a shop, stop now and check DATABASE_URL.`
    : `This is a new shop, with no records, in ${dataDir}\nIf you already have a shop, stop now, and start from its directory or set DATA_DIR.`;
}
