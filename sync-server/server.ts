import type { Database } from '#db/connect.ts';
import { fixPublicUrl } from '#shared-types/settings/commands.ts';
import { ensurePassword } from './access/password.ts';
import { createApp } from './app.ts';
import { backUpAfterUpgrade } from './backup/upgrade-backup.ts';
import { execute, SERVER_AUTHOR } from './data/execute.ts';
import { reportOldResults } from './data/report-old-results.ts';
import { listen } from './listen.ts';
import { startMaintenance } from './maintenance.ts';
import type { AppParts } from './services.ts';
import { StorePoller } from './woocommerce/polling/poller.ts';

interface RunningServer {
  url: string;
  /** Set on the start that made it, to be shown once. */
  newPassword: string | undefined;
  /** Finishes the work in hand and stops. The database stays open for its owner to close. */
  stop(): Promise<void>;
}

export async function startServer(database: Database, parts: AppParts): Promise<RunningServer> {
  const { services, config } = parts;
  await execute(services, SERVER_AUTHOR, (writer) =>
    writer.run(fixPublicUrl, { fixedPublicUrl: config.publicUrl }),
  );
  await reportOldResults(services);
  await backUpAfterUpgrade(services, config.dataDir);
  const poller = new StorePoller(services, config);
  const handle = createApp(parts, poller).callback();
  // The port is taken first, or a password made by a start that then failed would never be shown.
  // Requests wait for the password, so that none is judged by the old one, or by none.
  const listening = listen(config, (request, response) => {
    passwordSet.then(
      () => handle(request, response),
      () => response.destroy(),
    );
  });
  const passwordSet = listening.then(() => ensurePassword(services.db, config.adminPassword));
  const newPassword = await passwordSet.catch(async (error: unknown) => {
    await (await listening).close();
    throw error;
  });
  const listener = await listening;
  poller.start();
  const stoppers = [() => poller.stop(), () => listener.close(), await startMaintenance(database, parts)];
  return {
    url: listener.url,
    newPassword,
    async stop() {
      await Promise.all(stoppers.map((stop) => stop()));
    },
  };
}
