import { readFile } from 'node:fs/promises';
import { makeCertificate } from '#tests/support/make-certificate.ts';
import { printPdf } from '#tests/support/printed.ts';
import QRCode from 'qrcode';
import { approveChosen, downloadLabels, receiveDelivery, sendSamples } from './support/delivery.ts';
import { SIZES, type Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ shopEnv: { PUBLIC_URL: 'https://verify.example.com' } });

const NAMES = ['BPC-157', 'TB-500', 'GHK-Cu', 'Selank', 'Semax', 'Epitalon'];
const PRODUCTS = NAMES.flatMap((name) => [5, 10].map((dose) => ({ name, dose })));

const pdf = (name: string, buffer: Buffer) => ({ name, mimeType: 'application/pdf', buffer });

/** Counts, in the page itself, each tap, each field that is typed in, and each file that is picked. */
async function countEfforts({ page }: Device) {
  await page.evaluate(() => {
    const efforts = { count: 0 };
    addEventListener('pointerdown', () => efforts.count++, true);
    addEventListener('input', ({ target }) => (efforts.count += 1 + (target.files?.length ?? 0)), true);
    Object.assign(window, { efforts });
  });
  return () => page.evaluate<number>('efforts.count');
}

test('twelve products go from delivery, through the lab, to approved and labelled in 120 taps and fields, offline', async ({
  shop,
  openTablet,
}) => {
  test.slow();
  for (const [index, product] of PRODUCTS.entries()) {
    const { id } = await shop.given.peptide({ ...product, prefix: `P${index}X` });
    // One earlier delivery gives each its last price.
    await shop.given.batch({ peptideId: id, sellerName: 'Birch' });
  }
  await shop.api.put('/api/settings', { requireCoa: true });
  const lotOf = (index: number) => `BL-${700 + index}`;
  const files = await Promise.all(
    PRODUCTS.map(async ({ name, dose }, index) => {
      const facts = {
        product: name,
        dose: `${dose} mg`,
        lot: lotOf(index),
        reportNumber: `R-${4100 + index}`,
        date: '2025-03-14',
      };
      const results = {
        purity: `99.${10 + index}%`,
        content: `${dose}.2 mg`,
        qr: `https://lab.example/r/${index}`,
      };
      return pdf(`scan-${index}.pdf`, await makeCertificate({ ...facts, ...results }));
    }),
  );
  const tablet = await openTablet();
  const { page } = tablet;
  await tablet.setOffline(true);
  const efforts = await countEfforts(tablet);

  await page.getByRole('link', { name: 'Batches', exact: true }).click();
  const rows = PRODUCTS.map(({ name, dose }, index) => ({
    product: `${name} ${dose}mg`,
    quantity: '3',
    supplierLot: lotOf(index),
  }));
  await receiveDelivery(tablet, 'Birch', rows);
  await sendSamples(tablet, 'Larkfield Analytical');
  await page.getByRole('link', { name: 'Add lab reports' }).click();
  await page.getByLabel('Lab reports').setInputFiles(files.toReversed());
  for (const index of [...PRODUCTS.keys()].reverse()) {
    await expect(page.getByLabel('Purity Result')).toHaveValue(`99.${10 + index}%`);
    await tablet.press('Confirm report');
  }
  await tablet.press('Approve and label their batches');
  await approveChosen(tablet, 12);
  const labels = await printPdf(await readFile(await downloadLabels(tablet)), 20);
  const count = await efforts();
  test.info().annotations.push({ type: 'taps and fields', description: String(count) });
  expect(count).toBeLessThanOrEqual(120);

  await tablet.setOffline(false);
  await expect(tablet.syncState).toHaveText('Synced');
  const batches = (await shop.api.get('/api/batches')).body;
  for (const [index, { name, dose }] of PRODUCTS.entries()) {
    const { batchCode } = batches.find(({ supplierLot }) => supplierLot === lotOf(index));
    const published = await (await fetch(`${shop.url}/api/batches/code/${batchCode}`)).json();
    expect(published).toMatchObject({
      verdict: 'verified',
      peptide: { name, dose },
      purityResult: `99.${10 + index}%`,
      purityPass: true,
      netContentPass: true,
      labResultsDate: '2025-03-14',
      labResultsUrl: `https://lab.example/r/${index}`,
    });
    expect(Buffer.from(await (await fetch(shop.url + published.coaUrl)).arrayBuffer())).toEqual(
      files[index].buffer,
    );
    expect(labels.filter(({ text }) => text.includes(batchCode)).length).toBeGreaterThanOrEqual(2);
  }
});

test('a pile with wrong, repeated, failed and unreadable certificates publishes only what a person confirms', async ({
  shop,
  openTablet,
}) => {
  const batch = await shop.given.batch({ customBatchCode: 'BPC-A1', supplierLot: 'S-100' });
  await shop.given.batch({ peptideId: batch.peptideId, customBatchCode: 'BPC-B2', supplierLot: 'S-200' });
  const facts = {
    product: 'BPC-157',
    dose: '10 mg',
    lot: 'S-100',
    date: '2026-03-14',
    reportNumber: 'R-1001',
  };
  const good = await makeCertificate({ ...facts, purity: '99.2%' });
  const files = [
    pdf('good.pdf', good),
    pdf('again.pdf', good),
    pdf(
      'other.pdf',
      await makeCertificate({ ...facts, dose: '5 mg', lot: 'Z-999', reportNumber: 'R-1002', purity: '99%' }),
    ),
    pdf(
      'retest.pdf',
      await makeCertificate({ ...facts, date: '2026-04-01', reportNumber: 'R-1003', purity: '62%' }),
    ),
    pdf('cut.pdf', good.subarray(0, 400)),
    pdf('huge.pdf', Buffer.concat([good, Buffer.alloc(11_000_000)])),
    pdf('damaged.pdf', Buffer.from('%PDF-1.4\nnothing of a document\n%%EOF')),
    {
      name: 'BPC-B2.png',
      mimeType: 'image/png',
      buffer: await QRCode.toBuffer('https://lab.example/r/7', { scale: 8 }),
    },
  ];
  const tablet = await openTablet();
  const { page } = tablet;
  const main = page.getByRole('main');
  const verdict = async () => {
    await expect(tablet.syncState).toHaveText(/^(Synced|1 needs attention)$/);
    return (await shop.api.get('/api/batches/code/BPC-A1')).body.verdict;
  };

  await test.step('the reader loads only once files are dropped, on any screen', async () => {
    const readerLoads = () =>
      page.evaluate(
        () =>
          performance.getEntriesByType('resource').filter(({ name }) => /jobs|worker|pdfium/.test(name))
            .length,
      );
    await page.goto(`/batches/certificates?batch=${batch.id}`);
    await expect(main).toContainText('For batch BPC-A1');
    await page.getByRole('link', { name: 'Inventory' }).click();
    await expect(main.getByRole('heading', { level: 1 })).toContainText('Inventory');
    expect(await readerLoads()).toBe(0);
    await main.drop({ files });
    await expect(page.getByLabel('Purity Result')).toHaveValue('99.2%');
    expect(await readerLoads()).toBeGreaterThan(0);
    await expect(page.getByRole('combobox', { name: 'Batch' })).toHaveValue(/BPC-A1/);
    await expect(main).toContainText(
      /cut\.pdf: This PDF is cut short.*huge\.pdf: File size must be less than 10MB/,
    );
    await tablet.expectAccessible();
    expect((await shop.api.get(`/api/batches/${batch.id}/reports`)).body).toEqual([]);
    await page.getByRole('button', { name: 'Confirm report' }).dblclick();
  });

  await test.step('a repeat and a misfit are told of, and stop the first tap', async () => {
    await expect(main).toContainText('This file is already on this batch.');
    await tablet.press('Skip');
    await expect(page.getByLabel('Purity Result')).toHaveValue('99%');
    await tablet.press('Confirm report');
    await expect(tablet.toast).toContainText('Choose the batch');
    await page.getByRole('button', { name: 'BPC-A1 ·' }).click();
    await tablet.press('Confirm report');
    await expect(page.getByRole('alert').last()).toContainText(
      /is for 5mg, but this batch is 10mg.*lot is Z-999, but this batch’s supplier lot is S-100/,
    );
    await page.getByRole('link', { name: 'Inventory' }).click();
    await tablet.press('Keep editing');
    await tablet.press('Skip');
  });

  await test.step('the limit fails a retest, and refuses a pass', async () => {
    await expect(page.getByLabel('Purity outcome')).toHaveValue('failed');
    await page.getByLabel('Purity outcome').selectOption('Passed');
    await tablet.press('Confirm report');
    await expect(page.getByLabel('Purity Result')).toHaveAccessibleDescription(/the limit is at least 95%/);
    await page.getByLabel('Purity outcome').selectOption('Failed');
    await tablet.press('Confirm report');
    await expect(main).toContainText(/damaged\.pdf.*is damaged/);
    await expect(page.getByLabel('Purity Result')).toHaveValue('');
    expect(await verdict()).toBe('failed_test');
    await tablet.press('Skip');
  });

  await test.step('a picture gives its link, and its batch by its name', async () => {
    await expect(page.getByLabel('Link to the Lab')).toHaveValue('https://lab.example/r/7');
    await expect(page.getByRole('combobox', { name: 'Batch' })).toHaveValue(/BPC-B2/);
    await page.setViewportSize(SIZES.phone);
    await tablet.expectAccessible();
    await page.getByLabel('Purity outcome').selectOption('Failed');
    await page.getByLabel('Purity Result').pressSequentially('99%');
    await expect(page.getByLabel('Purity outcome')).toHaveValue('failed');
    await page.getByLabel('Purity outcome').selectOption('Passed');
    await tablet.press('Confirm report');
    await expect(main).toContainText('3 reports added');
  });

  await test.step("the batch's page keeps both reports, and withdraws the mistaken one", async () => {
    await page.getByRole('link', { name: 'BPC-A1' }).first().click();
    const reports = page.getByRole('region', { name: 'Lab reports' }).getByRole('listitem');
    await expect(reports).toHaveText([
      /R-1003.*Failed.*62%.*Limit: at least 95%/,
      /R-1001.*99\.2%.*Superseded/,
    ]);
    await tablet.expectAccessible();
    await tablet.press('Change report R-1003');
    await page.getByRole('menuitem', { name: 'Withdraw report' }).click();
    await tablet.press('Withdraw');
    await expect(reports.first()).toContainText('Withdrawn');
    expect(await verdict()).toBe('verified');
    await tablet.press('Change report R-1001');
    await page.getByRole('menuitem', { name: 'Edit report' }).click();
    await expect(tablet.dialog).toBeVisible();
    await tablet.fill({ 'Purity Result': '92.9%' });
    await tablet.press('Update Report');
    await expect(reports.last()).toContainText('Failed');
    expect(await verdict()).toBe('failed_test');
  });
});
