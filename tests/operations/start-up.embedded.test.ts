import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import net, { type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { apiClient, givenThrough, signedInClient } from '#tests/support/api-client.ts';
import { scratchPath } from '#tests/support/backups.ts';
import { newInstallation, runCli, spawnCli } from '#tests/support/installation.ts';

const refusal = (words: string) => ({ code: 1, output: expect.stringContaining(words) });

test('each command explains itself, and a mistyped one does nothing', async () => {
  const env = { DATA_DIR: await scratchPath('data') };
  for (const name of ['serve', 'backup', 'restore', 'reset-password']) {
    const usage = expect.stringContaining(`Usage: batch-tracker ${name}`);
    expect(await runCli([name, '--help'], env)).toEqual({ code: 0, output: usage });
  }
  expect(await runCli(['restore', 'x', '--no-reply'], env)).toEqual(
    refusal('Unexpected argument: --no-reply'),
  );
  expect(await runCli(['backup'], env)).toEqual(refusal('FILE is missing'));
  expect(await runCli(['backup', await scratchPath()], env)).toEqual(refusal('There is no shop in'));
  expect(existsSync(env.DATA_DIR)).toBe(false);
});

test('a bad DATA_DIR or DATABASE_URL stops the start with one line, and no secret', async () => {
  const file = await scratchPath();
  await writeFile(file, '');
  expect(await runCli(['serve'], { DATA_DIR: file })).toEqual({
    code: 1,
    output: `DATA_DIR: cannot use ${file}: it is a file, not a directory.\n`,
  });

  const hangsUp = net.createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void hangsUp.close());
  await once(hangsUp, 'listening');
  const place = `127.0.0.1:${(hangsUp.address() as AddressInfo).port}/shop`;
  for (const start of ['postgres://shop:hush', 'postgres://shop:hush#hush', 'mysql://shop:hush']) {
    const env = { DATA_DIR: await scratchPath('data'), DATABASE_URL: `${start}@${place}` };
    const { code, output } = await runCli(['serve'], env);
    expect([code, output]).toEqual([1, expect.stringMatching(/^DATABASE_URL: .*\n$/)]);
    expect(output).not.toContain('hush');
  }
});

test('a second process on the same directory is refused, and the first is reached only with its token', async () => {
  const shop = await newInstallation();
  const server = await shop.start();

  await expect(shop.start()).rejects.toThrow('Another Batch Tracker process is using');

  const controlFile = join(shop.dataDir, 'control.json');
  expect((await stat(controlFile)).mode & 0o777).toBe(0o600);
  const { url, token } = JSON.parse(await readFile(controlFile, 'utf8'));
  for (const Authorization of ['', '0'.repeat(token.length)])
    expect((await apiClient(url, { Authorization }).post('/backup')).status).toBe(401);
  expect(await shop.run('reset-password')).toEqual(refusal('set by ADMIN_PASSWORD'));
  expect(await givenThrough(await signedInClient(server.url)).peptide()).toMatchObject({ name: 'BPC-157' });
});

test('a kill during the first start does no harm', async () => {
  const shop = await newInstallation();
  const database = join(shop.dataDir, 'database');
  await rm(database, { recursive: true });
  const { child, ended } = spawnCli(['serve'], { DATA_DIR: shop.dataDir });
  await expect.poll(() => existsSync(`${database}.new/base`), { interval: 5, timeout: 120_000 }).toBe(true);
  child.kill('SIGKILL');
  await ended;

  const api = await signedInClient((await shop.start()).url);
  expect(await givenThrough(api).peptide()).toMatchObject({ name: 'BPC-157' });
}, 360_000);
