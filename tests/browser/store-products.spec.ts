import { aRawProduct } from '#sync-server/woocommerce/stand-in/raw-product.ts';
import { aPng } from '#tests/support/samples.ts';
import { expect } from './support/fixtures.ts';
import { test } from './support/store-shop.ts';

test('an owner with no peptides brings the catalogue in, and settles what could not be read', async ({
  shop,
  store,
  openTablet,
}) => {
  store.catalogue.add(
    aRawProduct({
      id: 1,
      name: 'Tirzepatide',
      images: [store.catalogue.upload('vial.png', await aPng())],
      variations: [
        { id: 2, options: { MG: '30', Vials: '1' } },
        { id: 3, options: { MG: '30', Vials: '10' } },
      ],
    }),
    aRawProduct({ id: 4, name: 'Semax 10mg + Selank 10mg Bundle' }),
    aRawProduct({ id: 5, name: 'Gift Card' }),
    aRawProduct({ id: 6, name: 'Semax 10mg Kit' }),
    aRawProduct({ id: 7, name: 'DSIP', images: [{ id: 9, src: `${store.url}/gone.png` }] }),
    aRawProduct({ id: 8, name: 'Mystery Box' }),
  );
  const tablet = await openTablet();
  const { page } = tablet;
  const row = (title: string) =>
    page.getByRole('listitem').filter({ has: page.getByText(title, { exact: true }) });
  const summary = page.getByRole('main').getByRole('status');
  await page.goto('/peptides');
  await page.getByRole('link', { name: 'Bring the catalogue in' }).click();

  await expect(summary).toHaveText('3 products to link · 3 peptides to add · 4 left for the bench');
  await expect(row('Tirzepatide, 30mg, 10 vials')).toContainText('10 × Tirzepatide 30mg');
  await expect(row('Semax 10mg Kit')).toContainText('how many vials');
  await tablet.expectAccessible();

  await row('Gift Card').getByRole('button', { name: 'Not a peptide' }).click();
  await row('Semax 10mg Kit').getByRole('button', { name: 'Choose...' }).click();
  await tablet.fill({ Vials: '5' });
  await tablet.press('Remember');
  await tablet.press('Change DSIP');
  await page.getByRole('menuitem', { name: 'Add as a new peptide' }).click();
  await tablet.fill({ Dose: '2' });
  await tablet.press('Use this');
  await expect(summary).toHaveText('6 products to link · 4 peptides to add · 1 left for the bench');
  expect((await shop.api.get('/api/peptides')).body).toEqual([]);

  await tablet.press('Bring them in');
  await expect(page.getByRole('region', { name: 'The catalogue is in' })).toContainText(
    'DSIP 2mg: Its address answered with HTTP 404.',
  );
  await page.getByRole('link', { name: 'See the peptides' }).click();
  await expect(page.getByRole('main').getByRole('heading', { level: 2 })).toHaveText([
    /DSIP/,
    /Selank/,
    /Semax/,
    /Tirzepatide/,
  ]);
  await expect(page.getByRole('main').locator('img')).toHaveJSProperty('naturalWidth', 800);

  await page.goto('/settings/store');
  await page.getByRole('link', { name: 'Bring the catalogue in' }).click();
  await expect(summary).toHaveText('Nothing new to link · 1 left for the bench');
  await expect(row('Semax 10mg Kit')).toContainText('5 × Semax 10mg');
});
