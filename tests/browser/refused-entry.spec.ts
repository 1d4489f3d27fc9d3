import { SIZES } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

test('the bell shows a refused entry in words', async ({ shop, openTablet }) => {
  const { id: peptideId } = await shop.given.peptide();
  const tablet = await openTablet({ viewport: SIZES.phone });
  const { page } = tablet;
  await tablet.setOffline(true);
  await page.goto('/peptides');
  await tablet.press('Delete');
  await expect(tablet.toast).toContainText('Peptide deleted successfully');
  await shop.given.batch({ peptideId });
  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('1 needs attention');

  await tablet.press('Attention list');
  await page.getByText('What was entered').click();
  await expect(page.locator('details > ul')).toHaveText('Peptide: BPC-157 10mg');
  await tablet.expectAccessible();
});
