import type { Locator } from '@playwright/test';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import type { Device } from './support/device.ts';
import { expect } from './support/fixtures.ts';
import { levels, stock, test } from './support/store-shop.ts';
import { scanAtOnce } from './support/wedge.ts';

/**
 * Two taps by a finger, a little apart. Between them the page's timers of a third of a second or more stand still, so
 * that the second tap is as quick on a busy machine as on an idle one.
 */
async function doubleTap({ page }: Device, target: Locator, hasMoved: () => Promise<void>) {
  await target.tap({ trial: true });
  const { x, y, width, height } = (await target.boundingBox())!;
  const release = await page.evaluateHandle(() => {
    const { setTimeout: real } = window;
    const held: (() => void)[] = [];
    function holding(run: () => void, ms = 0) {
      if (ms < 333) return real(run, ms);
      return real(() => (window.setTimeout === real ? run() : held.push(run)), ms);
    }
    Object.assign(window, { setTimeout: holding });
    return () => {
      Object.assign(window, { setTimeout: real });
      for (const run of held) run();
    };
  });
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await hasMoved();
  await page.touchscreen.tap(x + width / 2 + 8, y + height / 2 - 6);
  await release.evaluate((run) => run());
}

test('the second tap of a double tap does nothing, whatever has moved under it', async ({
  store,
  shop,
  openTablet,
}) => {
  for (const name of ['Aa', 'Ab', 'Ac']) await shop.given.peptide({ name });
  await stock(
    shop,
    { name: 'BPC-157', dose: 10 },
    { GOOD: {}, BAD: { status: 'rejected' }, WORSE: { status: 'rejected' } },
  );
  store.save(aRawOrder({ id: 1042, line_items: [{ name: 'BPC-157 10mg', quantity: 2 }] }));
  await shop.api.post('/api/woocommerce/import-completed-orders');
  const tablet = await openTablet({ hasTouch: true });
  const { page } = tablet;
  const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
  const settled = () => expect(tablet.syncState).toHaveText(/^(Synced|\d+ needs? attention)$/);

  await test.step('Delete', async () => {
    await page.goto('/peptides');
    const cards = page.getByRole('article');
    await expect(cards).toHaveCount(4);
    const remove = page.getByRole('article', { name: 'Aa' }).getByRole('button', { name: 'Delete' });
    await doubleTap(tablet, remove, () => expect(cards).toHaveCount(3));
    await settled();
    expect((await shop.api.get('/api/peptides')).body).toHaveLength(3);
  });

  await test.step('Record anyway', async () => {
    await page.goto('/woo-orders');
    await expect(page.getByText('1 of 1 orders')).toBeVisible();
    await scanAtOnce(page, '1042', 'WORSE', 'BAD');
    const bar = page.getByRole('region', { name: 'Last scan' });
    await expect(bar).toContainText('batch BAD was rejected');
    await doubleTap(tablet, button('Record anyway'), () => expect(bar).toContainText('batch WORSE was'));
    await expect(bar).toContainText('1 vial packed since');
    await expect(bar).toHaveAttribute('data-tone', 'bad');
    await tablet.press('Set it aside');
    await settled();
    expect(await levels(shop)).toEqual({ GOOD: 10, BAD: 9, WORSE: 10 });
  });

  const send = (orderNumber: string) =>
    shop.api.post('/api/coa-tracking', { orderNumber, batchCode: 'WORSE', force: true });
  await send('1');

  await test.step('Mark as handled', async () => {
    await expect(tablet.syncState).toHaveText('2 need attention');
    await tablet.press('Attention list');
    const all = page.getByRole('button', { name: 'Mark as handled' });
    await doubleTap(tablet, all.first(), () => expect(all).toHaveCount(1));
    await page.keyboard.press('Escape');
    await expect(tablet.syncState).toHaveText('1 needs attention');
  });

  await test.step('contacted, with the contacted hidden', async () => {
    await send('2');
    const batches: { id: string; batchCode: string }[] = (await shop.api.get('/api/batches')).body;
    const { id } = batches.find(({ batchCode }) => batchCode === 'WORSE')!;
    await shop.api.post(`/api/batches/${id}/recall`, { reason: 'Retest', publicNotice: 'Do not use.' });
    await page.goto(`/batches/${id}`);
    await page.getByLabel('Hide contacted').click();
    const boxes = page.getByLabel(/^Order \d contacted/);
    await expect(boxes).toHaveCount(2);
    await doubleTap(tablet, boxes.first(), () => expect(boxes).toHaveCount(1));
    await settled();
    await expect(page.getByText('Contacted: 1 of 2 orders')).toBeVisible();
  });
});
