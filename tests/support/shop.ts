import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { publicSite } from '#pwa/public-site/site.tsx';
import type { Command, InputOf } from '#shared-types/commands/command.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { readConfig } from '#sync-server/config.ts';
import { execute, SERVER_AUTHOR } from '#sync-server/data/execute.ts';
import { databaseSource, selectLive } from '#sync-server/data/rows.ts';
import type { RunOptions } from '#sync-server/data/writer.ts';
import { createLog } from '#sync-server/log.ts';
import { startServer } from '#sync-server/server.ts';
import { apiClient, givenThrough, PASSWORD, signedInClient } from './api-client.ts';
import { databaseOfFile, emptyDatabase, saveCheapPassword, type newDatabase } from './database.ts';
import { TODAY } from './inputs.ts';
import { TestTablet } from './test-tablet.ts';

interface ShopOptions {
  tablets?: number;
  env?: Record<string, string>;
  silenceMs?: number;
  /** For a second shop within one test. The caller closes it. */
  database?: Awaited<ReturnType<typeof newDatabase>>;
}

export type Shop = Awaited<ReturnType<typeof startShop>>;

/** The real server over real HTTP, with signed-in tablets. It stops when the test ends. */
export async function startShop({
  tablets: tabletCount = 0,
  env = {},
  silenceMs,
  database: ownDatabase,
}: ShopOptions = {}) {
  const database = ownDatabase ?? (await databaseOfFile());
  if (!ownDatabase) await emptyDatabase(database);

  await saveCheapPassword(database);

  const time = { now: new Date(`${TODAY}T12:00:00Z`) };
  const logLines: string[] = [];
  const services = {
    db: database.knex,
    clock: () => time.now,
    log: createLog({ write: (line) => void logLines.push(line) }),
  };
  const config = readConfig({
    PORT: '0',
    ADMIN_PASSWORD: PASSWORD,
    DATA_DIR: database.dataDir,
    DATABASE_URL: database.databaseUrl,
    ...env,
  });
  const appDirectory = fileURLToPath(new URL('../../dist/app', import.meta.url));
  const { url, stop: stopServer } = await startServer(database, {
    services,
    config: { ...config, silenceMs },
    publicSite,
    appDirectory,
  });
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= stopServer());
  onTestFinished(stop);

  const api = await signedInClient(url);
  const server = {
    url,
    stop,
    services,
    database,
    logLines,
    /** Set `time.now` to move the server's clock. */
    time,
    given: givenThrough(api),
    run: <Given extends Command>(command: Given, input: InputOf<Given>, options?: RunOptions) =>
      execute(services, SERVER_AUTHOR, (writer) => writer.run(command, input, options)),
    rows: async <Table extends TableName>(table: Table) =>
      ((await selectLive(database.knex, table)) as Row<Table>[]).sort((a, b) => (a.id < b.id ? -1 : 1)),
    get: <Table extends TableName>(table: Table, id: string) => databaseSource(database.knex).get(table, id),
  };

  const tablets: TestTablet[] = [];
  async function addTablet(name?: string) {
    const tablet = TestTablet.create((path, init) => fetch(url + path, init), services.clock);
    await tablet.signIn(PASSWORD, name);
    await tablet.syncFully();
    tablets.push(tablet);
    return tablet;
  }
  while (tablets.length < tabletCount) await addTablet();

  /** Each tablet in turn, twice, so that all hear of all. */
  async function syncAll() {
    for (const tablet of [...tablets, ...tablets]) await tablet.syncFully();
  }

  return {
    server,
    api,
    visitor: apiClient(url),
    tablets: tablets as [TestTablet, TestTablet, ...TestTablet[]],
    addTablet,
    syncAll,
  };
}
