import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { htmlReply } from '#sync-server/woocommerce/stand-in/replies.ts';
import { startStandInStore, type StandInStore } from '#sync-server/woocommerce/stand-in/stand-in-store.ts';
import { expect, test as base } from './support/fixtures.ts';

const test = base.extend<{ store: StandInStore }>({
  // oxlint-disable-next-line no-empty-pattern
  async store({}, provide) {
    const store = await startStandInStore({
      orders: [aRawOrder({ id: 1, status: 'completed' }), aRawOrder({ id: 2, status: 'shipped' })],
    });
    await provide(store);
    await store.close();
  },
});

test('an owner connects a store, sets up its webhook, sees a failure, and chooses statuses offline', async ({
  shop,
  store,
  openTablet,
}) => {
  const tablet = await openTablet();
  const { page } = tablet;
  const form = page.getByRole('region', { name: 'WooCommerce connection' });
  const fetching = page.getByRole('region', { name: 'Store orders' });
  await page.goto('/settings/store');

  await tablet.fill({
    'Store address': store.url,
    'Consumer key': 'ck_mistyped',
    'Consumer secret': store.secret,
  });
  await tablet.press('Test connection');
  await expect(form.getByRole('alert')).toContainText('Consumer key is invalid');
  await tablet.fill({ 'Consumer key': store.key });
  await tablet.press('Test connection');
  await expect(form).toContainText('The connection works. The store has 2 orders.');
  await tablet.press('Save connection');
  await expect(fetching.getByRole('status')).toHaveText('Connected');
  await expect(page.getByLabel('Consumer secret')).toHaveValue('');

  await tablet.press('Make a secret');
  const secret = await tablet.dialog.getByText(/^[0-9A-Z]{40}$/).innerText();
  await tablet.expectAccessible();
  await tablet.press('Save secret');
  await expect(page.getByText('Saved on the server', { exact: true })).toBeVisible();
  const address = await page.getByText(/\/api\/woocommerce\/webhook$/).innerText();
  expect(await store.sendWebhook(address, { id: 1 }, secret)).toBe(200);

  store.faults.intercept = () => htmlReply(202);
  await tablet.press('Fetch all orders again');
  await expect(fetching).toContainText('A firewall or bot check answered in place of the store');
  await tablet.expectAccessible();
  store.faults.intercept = undefined;

  await page.reload();
  await expect(page.getByLabel('Shipped')).toBeVisible();
  await tablet.setOffline(true);
  await page.reload();
  await expect(page.getByText('The store connection is kept on the server')).toBeVisible();
  await page.getByLabel('Shipped').check();
  await tablet.press('Save statuses');
  await expect(tablet.syncState).toContainText('1 waiting');
  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.post('/api/woocommerce/import-completed-orders')).body).toEqual({
    imported: 2,
    skipped: 0,
  });

  await page.reload();
  await tablet.press('Disconnect');
  await tablet.press('Disconnect store');
  await expect(fetching).toBeHidden();
  await expect(page.getByLabel('Store address')).toHaveValue('');
});
