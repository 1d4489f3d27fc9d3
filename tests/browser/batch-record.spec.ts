import type { Page } from '@playwright/test';
import { formOf } from '#tests/support/api-client.ts';
import { printPdf } from '#tests/support/printed.ts';
import { aPdf } from '#tests/support/samples.ts';
import { expect, test } from './support/fixtures.ts';

const ORDER_NUMBERS = Array.from({ length: 105 }, (_, index) => String(7001 + index));
const EDITS = 52;

/** As the browser's own print command would. */
async function printed(page: Page) {
  const pages = await printPdf(await page.pdf({ format: 'A4' }), 10);
  return pages.map(({ text }) => text.replace(/\s+/g, ' '));
}

test("a batch's page prints whole, and says what it lacks with no connection", async ({
  shop,
  openTablet,
}) => {
  const code = 'A/"B" #2';
  const batch = await shop.given.batch({
    customBatchCode: code,
    quantity: 500,
    addToInventory: true,
    labReportNumber: 'R-55',
    coa: await aPdf(),
  });
  for (const orderNumber of ORDER_NUMBERS)
    await shop.given.order({ orderNumber, batchCode: code, customerName: `Buyer ${orderNumber}` });
  for (let edit = 1; edit <= EDITS; edit++)
    await shop.api.put(`/api/batches/${batch.id}`, formOf({ supplierLot: `S${edit}` }));
  const tablet = await openTablet();
  const { page } = tablet;
  async function open() {
    await page.goto(`/batches/${batch.id}`);
    await expect(page.getByText('105 orders, 105 customers')).toBeVisible();
    await expect(page.getByText('Adds up')).toBeVisible();
  }
  function expectWhole(pages: string[]) {
    const text = pages.join(' ');
    expect(ORDER_NUMBERS.filter((number) => !text.includes(`${number} Buyer ${number}`))).toEqual([]);
    expect(ORDER_NUMBERS.filter((number) => !text.includes(`Sale Order ${number}`))).toEqual([]);
    expect(text).toMatch(/Report R-55.*Certificate on file.*Where the vials went.*Opening stock/);
    expect(text).toMatch(/Printed \d\d\/\d\d\/\d{4} .* by Admin User/);
    expect(text).not.toMatch(/Quick Entry|Print labels|Download CSV|Add a report|Synced|Install/);
    for (const sheet of pages) expect(sheet).toContain(`Batch ${code} · printed`);
    return text;
  }

  await open();
  await expect.poll(async () => (await printed(page)).join(' ')).toContain(`History ${EDITS + 1} entries`);
  const online = expectWhole(await printed(page));
  expect(online).toMatch(/“S51” → “S52”.*“S1” → “S2”.*Added/);
  expect(online).not.toMatch(/missing/i);
  await tablet.expectAccessible();

  await tablet.setOffline(true);
  await open();
  await expect
    .poll(async () => (await printed(page)).join(' '))
    .toContain('Missing: history is kept on the server');
  expect(expectWhole(await printed(page))).toContain('work done on other devices may be missing');

  await page.evaluate(() => (window.print = () => void (document.title = 'Printing')));
  await tablet.press('Print record');
  await expect(page).toHaveTitle('Printing');
});
