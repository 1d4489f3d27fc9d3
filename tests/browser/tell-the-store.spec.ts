import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { htmlReply } from '#sync-server/woocommerce/stand-in/replies.ts';
import { expect } from './support/fixtures.ts';
import { letStoreBeTold, stock, test } from './support/store-shop.ts';
import { scanAtOnce as scan } from './support/wedge.ts';

test('an owner switches on telling the store, and a packed order shows how that goes', async ({
  shop,
  store,
  openTablet,
}) => {
  store.save(aRawOrder({ id: 1001 }));
  await stock(shop, {}, { 'BPC-A': {} });
  await shop.api.post('/api/woocommerce/refresh');
  const tablet = await openTablet();
  const { page } = tablet;
  const panel = page.getByRole('region', { name: 'Tell the store' });
  await page.goto('/settings/store');

  store.isKeyReadOnly = true;
  await panel.getByLabel('Note when packed').selectOption('A note to the customer');
  await panel.getByLabel('Status when packed').selectOption('Completed');
  await tablet.press('Switch on');
  await expect(panel).toContainText("The store's key is read-only");
  await expect(panel.getByText('Off', { exact: true })).toBeVisible();
  await tablet.expectAccessible();
  store.isKeyReadOnly = false;
  await tablet.press('Switch on');
  await expect(panel.getByText('On', { exact: true })).toBeVisible();
  await expect(panel.getByLabel('Status when packed')).toHaveValue('completed');

  await page.goto('/woo-orders');
  await expect(page.getByRole('heading', { name: 'Order #1001' })).toBeVisible();
  await scan(page, '1001', 'BPC-A');
  await expect(page.getByText('Store will be told')).toBeVisible();
  await expect(tablet.syncState).toHaveText('Synced');
  store.faults.intercept = (_, method) => (method === 'POST' ? htmlReply(500) : undefined);
  await letStoreBeTold(shop);
  await letStoreBeTold(shop);
  await expect(page.getByText('Store not told')).toBeVisible();
  await expect(page.getByText('The store failed with an error of its own')).toBeVisible();
  await expect(tablet.syncState).toContainText('1 needs attention');

  store.faults.intercept = undefined;
  await letStoreBeTold(shop);
  expect(store.writes.notes).toMatchObject([{ customer_note: true, note: expect.stringContaining('BPC-A') }]);
  expect(store.orders.get(1001)?.status).toBe('completed');
  await expect(page.getByText('Store told')).toBeVisible();
  await expect(tablet.syncState).toHaveText('Synced');
});
