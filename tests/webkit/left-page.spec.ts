import { expect, test } from './fixtures.ts';

/** Whether a page is in mid-read as it is left is a matter of timing. */
const ROUNDS = 5;

test('a page that WebKit keeps for the Back button holds up no save, and works on its return', async ({
  shop,
  openWebKit,
}) => {
  await shop.given.batch({ customBatchCode: 'BPC-A1' });
  const tablet = await openWebKit();
  await tablet.signIn();
  const saved: string[] = [];
  async function saveOrder() {
    const orderNumber = String(1001 + saved.length);
    await tablet.fill({ 'Order Number': orderNumber, 'Product Batch': 'a1' });
    await tablet.click('//*[@role="option"][contains(., "BPC-A1")]');
    await tablet.press('Create Order');
    await tablet.expectText('main').toMatch(new RegExp(`Recent Orders\\s*${orderNumber}`));
    saved.push(orderNumber);
  }

  for (let round = 0; round < ROUNDS; round++) {
    await tablet.goto(`/order-entry?round=${round}`);
    await saveOrder();
  }
  await tablet.goto('/v/BPC-A1');
  await tablet.back();
  await saveOrder();

  const onServer = async () =>
    (await shop.api.get('/api/coa-tracking')).body.map(({ orderNumber }) => orderNumber).sort();
  await expect.poll(onServer).toEqual(saved);
});
