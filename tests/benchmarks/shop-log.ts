import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { openDatabase } from '#db/connect.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { writeBackup } from '#sync-server/backup/write-backup.ts';
import { scratchDirectory } from '#tests/support/data-directory.ts';
import { queuedOrder } from './big-shop.ts';
import { firstSync, LONG_WAIT } from './first-sync.ts';
import { printRatio, timed } from './report.ts';
import type { ServedShop } from './stage.ts';

const COMMANDS_PER_COMMIT = 5;

/** A tablet's log after so many orders, and the time from its signal coming back until a restored server has them all. */
async function measureLog(shop: ServedShop, commandCount: number) {
  const dataDir = await scratchDirectory();
  const database = await openDatabase({ ...shop.location, dataDir });
  const [db, backup] = [database.knex, join(dataDir, 'before.backup')];
  const { tablet } = await firstSync(shop);
  await tablet.page.goto('/icons/icon.svg');
  await writeBackup(db, createWriteStream(backup));
  for (let sent = 0; sent < commandCount; sent += COMMANDS_PER_COMMIT) {
    const commands = Array.from({ length: COMMANDS_PER_COMMIT }, () => queuedOrder(shop));
    await shop.api.post('/api/sync/push', { schema: SCHEMA_VERSION, cursor: null, commands });
  }
  await tablet.page.goto('/order-entry');
  await tablet.syncState.filter({ hasText: 'Synced' }).waitFor(LONG_WAIT);
  await tablet.setOffline(true);
  const bytes = await tablet.page.evaluate(async () => {
    const opening = indexedDB.open('batch-tracker');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const reading = opening.result.transaction('log').objectStore('log').getAll();
    await new Promise((resolve) => (reading.onsuccess = resolve));
    return JSON.stringify(reading.result).length;
  });

  // Only the tablet may have the work.
  await db('log').delete();
  await db('syncState').update({ lastLoggedId: null });
  await restoreBackup(db, backup, { overwrite: true });
  const milliseconds = await timed(async () => {
    await tablet.setOffline(false);
    await expect
      .poll(async () => (await db('syncState').first()).recovery, { ...LONG_WAIT, intervals: [50] })
      .toBeNull();
  });
  expect(await db('orders').count()).toEqual([{ count: commandCount }]);
  await Promise.all([tablet.dispose(), database.close(), rm(dataDir, { recursive: true })]);
  return { kilobytes: bytes / 1000, milliseconds };
}

/** Both shops start with no orders. */
export async function compareLogs(first: ServedShop, second: ServedShop) {
  const [few, many] = [await measureLog(first, 1000), await measureLog(second, 10_000)];
  printRatio("A tablet's log of 10,000 orders, beside 1,000", many.kilobytes, few.kilobytes, 'kB', {
    atMost: 10.1,
  });
  printRatio('Handing it back, beside 1,000', many.milliseconds, few.milliseconds, 'ms', { atMost: 10 });
}
