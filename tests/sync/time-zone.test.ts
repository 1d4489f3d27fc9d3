import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { adoptTimeZone, editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { holdsData } from '#sync-server/backup/holds-data.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { releasedBackupWith } from '#tests/support/released-backup.ts';
import { startShop } from '#tests/support/shop.ts';
import { inEitherOrder } from './two-tablets.ts';

const LOS_ANGELES = { timeZone: 'America/Los_Angeles' };

test("a shop takes the first device's zone and not the second's, and is still empty", async () => {
  const { server, tablets, syncAll } = await startShop({ tablets: 2 });
  await tablets[0].run(adoptTimeZone, LOS_ANGELES);
  await tablets[1].run(adoptTimeZone, { timeZone: 'Asia/Tokyo' });
  await syncAll();
  expect(await tablets[1].rows('settings')).toMatchObject([LOS_ANGELES]);
  expect(await holdsData(server.services.db)).toBe(false);

  server.time.now = new Date('2026-06-15T19:00:00-07:00');
  const { batchCode } = await server.given.batch({ expiryDate: '2026-06-15' });
  expect(await server.given.order({ batchCode })).toMatchObject({
    orderDate: '2026-06-15',
    batch: { verdict: 'verified' },
  });
});

inEitherOrder("a chosen zone beats a device's, with no clash", async (shop) => {
  await shop.a.run(adoptTimeZone, LOS_ANGELES);
  await shop.b.run(editSettings, editOf<SettingsFields>(DEFAULT_SETTINGS, { timeZone: 'Europe/Paris' }));
  await shop.sync();
  expect(await shop.server.rows('settings')).toMatchObject([{ timeZone: 'Europe/Paris' }]);
  expect(await shop.kinds()).toEqual([]);
});

test.each([
  ['never chose a zone', 'UTC', { shopName: 'Old' }, LOS_ANGELES.timeZone],
  ['chose one', 'Europe/Paris', { timeZone: 'UTC' }, 'Europe/Paris'],
  ['went back to UTC', 'UTC', { timeZone: 'Europe/Paris' }, 'UTC'],
])('a shop of release 1.0 that %s', async (_, timeZone, from, expected) => {
  const { server } = await startShop();
  const changes = JSON.stringify([{ table: 'settings', id: 'shop', from, to: {} }]);
  const backup = await releasedBackupWith({
    settings: (rows) => rows.map((row) => ({ ...row, timeZone })),
    receipts: (rows) => [...rows, { ...rows[0], id: crypto.randomUUID(), name: 'settings.edit', changes }],
  });
  await restoreBackup(server.services.db, backup, { isUpToDate: true });
  await server.run(adoptTimeZone, LOS_ANGELES);
  expect(await server.rows('settings')).toMatchObject([{ timeZone: expected }]);
});
