import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { addDays } from '#shared-types/values/calendar-date.ts';
import { aRecall, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';

test("the figures follow each batch's verdict, by the shop's date and its setting", async () => {
  const { api, server } = await startShop();
  const stats = async () => (await api.get('/api/stats')).body;
  expect(await stats()).toEqual({ totalPeptides: 0, activeBatches: 0, pendingTests: 0, expiringSoon: 0 });

  const peptideId = (await server.given.peptide()).id;
  const batch = (days: number, status = 'approved') =>
    server.given.batch({ peptideId, status, expiryDate: addDays(TODAY, days) });
  for (const days of [-1, 0, 30, 31]) await batch(days);
  for (const status of ['pending', 'testing', 'rejected', 'expired']) await batch(5, status);
  await server.run(recallBatch, aRecall(await batch(5)));
  await api.delete(`/api/batches/${(await batch(5)).id}`);
  await api.delete(`/api/peptides/${(await server.given.peptide({ dose: 5 })).id}`);
  expect(await stats()).toEqual({ totalPeptides: 1, activeBatches: 3, pendingTests: 2, expiringSoon: 2 });

  // Noon in UTC is already tomorrow there.
  await server.run(
    editSettings,
    editOf<SettingsFields>(DEFAULT_SETTINGS, { timeZone: 'Pacific/Kiritimati', expiringSoonDays: 29 }),
  );
  expect(await stats()).toMatchObject({ activeBatches: 2, expiringSoon: 1 });
});
