import { formOf } from '#tests/support/api-client.ts';
import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

test('the bell shows a refused entry in words', async ({ shop, openTablet }) => {
  const batch = await shop.given.batch({ customBatchCode: 'LOT-1' });
  const tablet = await openTablet({ viewport: SIZES.phone });
  const { page } = tablet;
  await tablet.setOffline(true);
  await page.goto('/batches');
  await tablet.press('Edit');
  await tablet.fill({ Price: '19.50', 'Manufacture Date': '2025-06-01' });
  await tablet.press('Update Batch');
  await expect(tablet.dialog).toHaveCount(0);
  await shop.api.put(`/api/batches/${batch.id}`, formOf({ expiryDate: '2024-01-01' }));
  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('1 needs attention');

  await tablet.press('Attention list');
  await page.getByText('What was entered').click();
  await expect(page.locator('details > ul')).toHaveText(
    'Batch: LOT-1Changes: Price: $19.50Manufacture date: 06/01/2025',
  );
  await tablet.expectAccessible();
});
