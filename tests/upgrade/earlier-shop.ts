import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import type { RawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import type { Device } from '#tests/browser/support/device.ts';
import { givenThrough, type ApiClient } from '#tests/support/api-client.ts';
import { aPdf, aPng } from '#tests/support/samples.ts';

if (!process.env.EARLIER_CLI)
  throw new Error(
    'Set EARLIER_CLI to dist/server/cli.js in a checkout of release 1.0 that has had `npm ci`.',
  );
export const EARLIER_CLI = resolve(process.env.EARLIER_CLI);

const SEED = `
  import { openDatabase } from './db/connect.ts';
  import { seedShop } from './sync-server/demo/seed-shop.ts';
  const database = await openDatabase({ dataDir: process.argv[1] });
  console.log(JSON.stringify((await seedShop(database.knex, new Date())).storeOrders));
  await database.close();`;

/** The earlier release's demo shop, made by its own code. Returns the orders that its store holds. */
export async function seedEarlierShop(dataDir: string): Promise<RawOrder[]> {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', '--input-type', 'module', '--eval', SEED, dataDir],
    { cwd: join(EARLIER_CLI, '../../..'), maxBuffer: 2 ** 26 },
  );
  return JSON.parse(stdout);
}

/** What the demo lacks: uploads, a withdrawn recall, deletes, stock corrections and a packed store line. */
export async function addOfficeWork(api: ApiClient) {
  async function send(method: string, path: string, body?: object) {
    const reply = await api.send(method, path, body);
    expect(reply.status, `${path}: ${reply.text}`).toBeLessThan(300);
    return reply.body;
  }
  await send('POST', '/api/woocommerce/refresh');
  await send('POST', '/api/woocommerce/import-completed-orders');

  const given = givenThrough(api);
  const { id: peptideId } = await given.peptide({ name: 'Thymalin', prefix: 'THY', image: await aPng() });
  const batch = (customBatchCode: string, fields = {}) =>
    given.batch({ peptideId, customBatchCode, addToInventory: true, ...fields });
  await batch('THY-GOOD', { coa: await aPdf(), purityResult: '99.1%', purityPass: true });
  await batch('THY-EDITED');
  await batch('THY-REJECTED', { status: 'rejected' });
  await batch('THY-EXPIRED', { expiryDate: '2021-01-01' });
  const recall = { reason: 'Retest failed', publicNotice: 'Do not use – write to us.' };
  for (const code of ['THY-RECALLED', 'THY-CLEARED']) {
    const { id } = await batch(code);
    await given.order({ orderNumber: code, batchCode: code, customerName: 'Zoë Müller' });
    await send('POST', `/api/batches/${id}/recall`, recall);
    if (code === 'THY-CLEARED') await send('DELETE', `/api/batches/${id}/recall`);
  }
  await send('DELETE', `/api/batches/${(await batch('THY-DELETED', { addToInventory: false })).id}`);
  const mistake = await given.order({ orderNumber: 'MISTAKE', batchCode: 'THY-GOOD', quantity: 4 });
  await send('DELETE', `/api/coa-tracking/${mistake.id}`);

  const items = await send('GET', '/api/inventory');
  const { id } = items.find(({ batchNumber }) => batchNumber === 'THY-CLEARED');
  await send('POST', `/api/inventory/${id}/remove-stock`, { quantity: 2, reason: 'lab_sample' });
  await send('PUT', `/api/inventory/${id}`, { stockLevel: 90, adjustmentReason: 'Monthly count' });

  const open = (await send('GET', '/api/woocommerce/orders')).find(({ status }) => status === 'processing');
  await send('POST', '/api/orders/line-items/assign-batch', {
    wooCommerceOrderId: open.id,
    lineItemId: open.line_items[0].id,
    batchCode: 'THY-CLEARED',
    force: true,
  });
}

/** In the earlier app: two orders, and an edit that attaches a certificate. */
export async function workOffline(tablet: Device, coa: Buffer) {
  const { page } = tablet;
  await page.goto('/order-entry');
  for (const [orderNumber, quantity] of [
    ['OFF-1', '3'],
    ['OFF-2', '5'],
  ]) {
    await tablet.fill({ 'Order Number': orderNumber, 'Product Batch': 'THY-GOOD' });
    await page.getByRole('option', { name: /THY-GOOD/ }).click();
    await page.getByLabel('Quantity').fill(quantity);
    await tablet.press('Create Order');
    await expect(page.getByLabel('Order Number')).toHaveValue('');
  }
  await page.goto('/batches');
  await page.getByRole('searchbox').fill('THY-EDITED');
  await page
    .getByRole('row', { name: /THY-EDITED/ })
    .getByRole('button', { name: 'Edit', exact: true })
    .click();
  await expect(tablet.dialog).toBeVisible();
  await tablet.fill({ 'Seller Name': 'Harbor Labs', 'Purity Result': '98.7%', 'Purity outcome': 'Passed' });
  await tablet.dialog
    .getByLabel('Certificate of Analysis')
    .setInputFiles({ name: 'coa.pdf', mimeType: 'application/pdf', buffer: coa });
  await expect(tablet.dialog).toContainText('coa.pdf');
  await tablet.press('Update Batch');
  await expect(tablet.syncState).toContainText('Offline · 3 waiting');
}
