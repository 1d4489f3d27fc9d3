import fs from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startShop } from '#tests/support/shop.ts';

test('every acknowledged write has been synced to the disk', async () => {
  const { server } = await startShop();
  const fsync = vi.spyOn(fs, 'fsyncSync');
  onTestFinished(() => fsync.mockRestore());

  for (let write = 0; write < 10; write++) {
    fsync.mockClear();
    await server.given.peptide({ name: `Peptide ${write}` });
    expect(fsync.mock.calls.length).toBeGreaterThan(0);
  }
});

test('the write-ahead log stays bounded while the server runs', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { server } = await startShop();
  const log = join(server.database.dataDir, 'database', 'pg_wal');

  // Each round spends a whole 16 MB segment.
  for (let round = 0; round < 10; round++) {
    await server.given.peptide({ name: `Peptide ${round}` });
    await server.services.db.raw('select pg_switch_wal()');
    vi.advanceTimersByTime(60_000);
  }
  await server.given.peptide();

  expect(fs.readdirSync(log).filter((name) => /^[0-9A-F]{24}$/.test(name)).length).toBeLessThanOrEqual(5);
});

test('no answer of the database stays in memory', async () => {
  const { server } = await startShop();
  setFlagsFromString('--expose-gc');
  const collectGarbage: () => void = runInNewContext('gc');
  function megabytesHeld() {
    collectGarbage();
    return process.memoryUsage().heapUsed / 2 ** 20;
  }

  const before = megabytesHeld();
  for (let round = 0; round < 100; round++) await server.services.db.raw(`select repeat('x', 500000)`);

  expect(megabytesHeld() - before).toBeLessThan(20);
});
