import { execFile } from 'node:child_process';
import { rm, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { apiClient, givenThrough, signedInClient } from '#tests/support/api-client.ts';
import { scratchPath } from '#tests/support/backups.ts';
import { aPeptide } from '#tests/support/inputs.ts';
import { newInstallation } from '#tests/support/installation.ts';
import { CLI } from '#tests/support/server-process.ts';

const PRELOAD = fileURLToPath(new URL('../support/full-disk.cjs', import.meta.url));
const DISK_FULL = {
  status: 503,
  body: { code: 'disk_full', message: expect.stringContaining('disk is full') },
};

async function shopOnSmallDisk() {
  const shop = await newInstallation();
  const flag = await scratchPath('full');
  return {
    start: () => shop.start({ NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, FULL_DISK: flag }),
    /** `statfs` shows no space. `writeSync` and `fsyncSync` fail, as under a quota, which `statfs` does not show. */
    fill: (faults: string) => writeFile(flag, faults),
    free: () => rm(flag),
  };
}

test('on a full disk writes are refused by name, customers are answered, and work resumes once there is space', async () => {
  const { start, fill, free } = await shopOnSmallDisk();
  const server = await start();
  const api = await signedInClient(server.url);
  const { batchCode } = await givenThrough(api).batch();

  await fill('statfs');
  expect(await api.post('/api/peptides', aPeptide({ name: 'Refused' }))).toMatchObject(DISK_FULL);
  expect((await api.get(`/v/${batchCode}`)).text).toContain('Product Verified');
  await expect.poll(server.output).toMatch(/"level":50.*The disk of .* is full/);

  await free();
  await givenThrough(api).peptide({ name: 'TB-500' });
  expect((await api.get('/api/peptides')).body).toHaveLength(2);

  await fill('statfs writeSync');
  expect(await server.stop()).toBe(0);
  for (const faults of ['statfs writeSync', 'writeSync']) {
    await fill(faults);
    await expect(start()).rejects.toThrow(
      /exited with 1:\nDATA_DIR: [^\n]*the disk is full\. Free some space[^\n]*\n$/,
    );
  }
  await free();
  expect((await apiClient((await start()).url, api.headers).get('/api/peptides')).body).toHaveLength(2);
});

test('a write that finds the disk full is not acknowledged, the server exits saying why, and nothing is lost', async () => {
  const { start, fill, free } = await shopOnSmallDisk();
  let server = await start();
  const { headers } = await signedInClient(server.url);

  for (const fault of ['writeSync', 'fsyncSync']) {
    const api = apiClient(server.url, headers);
    const saved = await givenThrough(api).peptide({ name: `Before ${fault}` });
    await fill(fault);

    expect(await api.post('/api/peptides', aPeptide({ name: fault }))).toMatchObject(DISK_FULL);
    expect(await server.exitCode).toBe(1);
    expect(server.output()).toMatch(/DATA_DIR: .*the disk is full/);

    await free();
    server = await start();
    expect((await apiClient(server.url, headers).get('/api/peptides')).body).toContainEqual(saved);
  }
});

test('a start whose write the system cuts short names the disk, and leaves the database sound', async () => {
  const shop = await newInstallation();
  const first = await shop.start();
  const api = await signedInClient(first.url);
  const saved = await givenThrough(api).peptide();
  await first.stop();

  // A limit on a file's size that is less than one of the database's pages.
  const words = ['-c', 'ulimit -f 2 && exec "$@"', 'sh', process.execPath, CLI, 'serve'];
  const options = { cwd: shop.dataDir, env: { PORT: '0', DATA_DIR: shop.dataDir }, timeout: 90_000 };
  await expect(promisify(execFile)('/bin/sh', words, options)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('the disk is full'),
  });
  expect((await apiClient((await shop.start()).url, api.headers).get('/api/peptides')).body).toEqual([saved]);
});
