import { once } from 'node:events';
import net, { type AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { publicSite } from '#pwa/public-site/site.tsx';
import { isPassword } from '#sync-server/access/password.ts';
import { readConfig } from '#sync-server/config.ts';
import { createLog } from '#sync-server/log.ts';
import { startServer } from '#sync-server/server.ts';
import { apiClient, givenThrough, PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { newDatabase } from '#tests/support/database.ts';
import { newInstallation } from '#tests/support/installation.ts';

test('a start that fails makes no password, and the first answer of one that works comes with the password set', async () => {
  const database = await newDatabase();
  onTestFinished(database.close);
  const occupant = net.createServer().listen(0, '127.0.0.1');
  await once(occupant, 'listening');
  const { port } = occupant.address() as AddressInfo;
  const start = (env = {}) =>
    startServer(database, {
      services: { db: database.knex, clock: () => new Date(), log: createLog() },
      config: readConfig({ PORT: `${port}`, DATA_DIR: database.dataDir, ...env }),
      publicSite,
      appDirectory: database.dataDir,
    });

  await expect(start()).rejects.toThrow('another program is using that port');
  await once(occupant.close(), 'close');
  const first = await start();
  await first.stop();
  expect(await isPassword(database.knex, 'admin', first.newPassword!)).toBe(true);

  const starting = start({ ADMIN_PASSWORD: PASSWORD });
  onTestFinished(async () => (await starting).stop());
  const visitor = apiClient(`http://127.0.0.1:${port}`);
  await expect
    .poll(async () => (await visitor.get('/healthz')).status, { interval: 1, timeout: 60_000 })
    .toBe(200);
  expect((await visitor.post('/api/session', { password: PASSWORD })).status).toBe(200);
});

test('a shop with no records is announced as new, with where it is, and one with records is not', async () => {
  const shop = await newInstallation();
  const server = await shop.start();
  const place = shop.databaseUrl?.split('@')[1] ?? shop.dataDir;
  expect(server.output().split('\n')[0]).toMatch(/^This is a new shop/);
  expect(server.output()).toContain(` ${place}\n`);

  await givenThrough(await signedInClient(server.url)).peptide();
  await server.stop();

  expect((await shop.start()).output()).not.toContain('new shop');
});
