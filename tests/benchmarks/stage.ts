import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { cp, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { openDatabase } from '#db/connect.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { scratchDirectory } from '#tests/support/data-directory.ts';
import { newLocation } from '#tests/support/database.ts';
import { startServerProcess } from '#tests/support/server-process.ts';
import { storeShop, type PlannedShop } from './big-shop.ts';

const PEERS = ['rxdb@17.6.0', 'rxjs@7.8.2'];
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** A copy of the built product that also serves the baseline pages, so that all share one server and one origin. */
export async function stageProduct() {
  const pages = here('baselines');
  // Only the benchmark needs these, so they stay out of the project's own install.
  if (!existsSync(join(pages, 'node_modules/rxdb'))) {
    execFileSync(
      'npm',
      ['install', '--no-save', '--no-package-lock', '--ignore-scripts', '--prefix', pages, ...PEERS],
      { stdio: 'ignore' },
    );
  }
  const root = await scratchDirectory();
  await cp(here('../../dist'), join(root, 'dist'), { recursive: true });
  await symlink(here('../../node_modules'), join(root, 'node_modules'));
  await writeFile(join(root, 'package.json'), '{"type":"module"}');
  for (const page of ['form', 'dexie', 'rxdb']) {
    await build({
      configFile: false,
      root: join(pages, page),
      base: `/baselines/${page}/`,
      logLevel: 'error',
      plugins: [
        react(),
        page === 'form' &&
          VitePWA({
            manifest: false,
            registerType: 'autoUpdate',
            injectRegister: 'script',
            workbox: { clientsClaim: true },
          }),
      ],
      build: { outDir: join(root, 'dist/app/baselines', page) },
    });
  }
  return { cli: join(root, 'dist/server/cli.js'), remove: () => rm(root, { recursive: true }) };
}

export type ServedShop = Awaited<ReturnType<typeof serveShop>>;

/** On PostgreSQL if a URL is given, otherwise embedded. */
export async function serveShop(cli: string, shop: PlannedShop, postgresUrl: string, flags: string[] = []) {
  const location = await newLocation(postgresUrl);
  const env = { DATA_DIR: location.dataDir, DATABASE_URL: location.databaseUrl };
  // The build that is to be measured makes its own schema.
  await (await startServerProcess(env, cli)).stop();
  const database = await openDatabase(location, { keepSchema: true });
  await storeShop(database.knex, shop);
  await database.knex.raw('vacuum analyze');
  await database.close();

  const server = await startServerProcess(env, cli, flags);
  let nextOrder = shop.orderCount;
  return {
    url: server.url,
    location,
    batches: shop.batches,
    orderCount: shop.orderCount,
    api: await signedInClient(server.url),
    /** An index for `nthOrder` that nothing has used. */
    nextOrder: () => nextOrder++,
    /** Linux only. */
    peakMegabytes: () =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))?.[1]) / 1024,
    stop: () => server.stop(),
    close: () => server.stop().then(location.remove),
  };
}
