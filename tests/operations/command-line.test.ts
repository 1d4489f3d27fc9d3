import { once } from 'node:events';
import { readFile, truncate, writeFile } from 'node:fs/promises';
import http from 'node:http';
import { expect, test } from 'vitest';
import { apiClient, givenThrough, signedInClient } from '#tests/support/api-client.ts';
import { scratchPath } from '#tests/support/backups.ts';
import { newLocation } from '#tests/support/database.ts';
import { newInstallation } from '#tests/support/installation.ts';
import { aPdf, sha256 } from '#tests/support/samples.ts';

const passwordIn = (output: string) => /shown only this once\): (\S+)/.exec(output)![1]!;

test('a running embedded shop is backed up, and moves to another database with its files and password', async () => {
  const source = await newInstallation(newLocation(''));
  const server = await source.start();
  const coa = await aPdf();
  const batch = await givenThrough(await signedInClient(server.url)).batch({ coa });
  const [file, cut] = [await scratchPath(), await scratchPath()];

  expect(await source.run('backup', file)).toEqual({ code: 0, output: `Backed up to ${file}\n` });
  expect(await source.run('restore', file, '--overwrite')).toMatchObject({
    code: 1,
    output: expect.stringContaining('Stop the server'),
  });
  await server.stop();

  const target = await newInstallation();
  await writeFile(cut, await readFile(file));
  await truncate(cut, 1000);
  expect(await target.run('restore', cut)).toEqual({ code: 1, output: `${cut} is damaged or cut short.\n` });
  expect((await target.run('restore', file, '--up-to-date')).code).toBe(0);
  expect((await target.run('restore', file)).output).toContain('Add --overwrite');
  expect((await target.run('backup', cut)).code).toBe(0);

  const api = await signedInClient((await target.start({ ADMIN_PASSWORD: undefined })).url);
  expect((await api.get('/api/batches')).body).toMatchObject([{ id: batch.id, batchCode: batch.batchCode }]);
  const served = await fetch(`${api.url}/files/${sha256(coa)}`);
  expect(Buffer.from(await served.arrayBuffer())).toEqual(coa);
}, 300_000);

test('a restore into an empty database revives no replaced password, prints a new one, and asks for the store keys', async () => {
  const source = await newInstallation();
  const server = await source.start();
  await givenThrough(await signedInClient(server.url)).batch();
  const file = await scratchPath();
  await source.run('backup', file);

  const target = await newInstallation();
  const { output } = await target.run('restore', file);
  expect(output).toContain("does not hold the store's keys");
  const { url } = await target.start({ ADMIN_PASSWORD: undefined });
  await expect(signedInClient(url)).rejects.toThrow('wrong_password');
  expect((await (await signedInClient(url, passwordIn(output))).get('/api/batches')).body).toHaveLength(1);
}, 300_000);

test('reset-password lets a locked-out owner back in while the server runs, and ends every session', async () => {
  const shop = await newInstallation();
  const server = await shop.start({ ADMIN_PASSWORD: undefined });
  const first = passwordIn(server.output());
  const api = await signedInClient(server.url, first);
  const guess = (password: string) => apiClient(server.url).post('/api/session', { password });
  await Promise.all(Array.from({ length: 10 }, () => guess('forgotten')));
  expect((await guess(first)).status).toBe(429);

  const second = passwordIn((await shop.run('reset-password')).output);

  expect([await api.get('/api/devices'), await guess(first), await guess(second)]).toMatchObject([
    { status: 401 },
    { status: 401 },
    { status: 200 },
  ]);
  expect(server.output()).not.toContain(second);
});

test('on SIGTERM a write that has begun is finished, and the server exits cleanly', async () => {
  const server = await (await newInstallation()).start();
  const api = await signedInClient(server.url);
  const request = http.request(`${server.url}/api/peptides`, {
    method: 'POST',
    headers: { ...api.headers, Expect: '100-continue' },
  });
  await once(request, 'continue');

  const stopped = server.stop();
  await expect.poll(() => api.get('/healthz').catch(() => 'refused'), { timeout: 60_000 }).toBe('refused');
  request.end(JSON.stringify({ name: 'BPC-157', dose: 10, doseUnit: 'mg', prefix: 'BPC010' }));

  const [response] = await once(request, 'response');
  expect(response.resume().statusCode).toBe(201);
  expect(await stopped).toBe(0);
});
