import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { formOf } from '#tests/support/api-client.ts';
import { makeCertificate } from '#tests/support/make-certificate.ts';
import { SIZES } from './support/device.ts';
import { expect, test, type BrowserShop } from './support/fixtures.ts';

const NOTICE =
  'Some vials of this batch were not sealed properly. Please set yours aside, do not open it, and contact us for a replacement.';

/** For each verdict, what becomes of a batch that was released. */
const FATES = {
  verified: {},
  unreleased: { status: 'testing' },
  failed_test: { heavyMetalResult: 'Lead 12 ppm', heavyMetalPass: false },
  expired: { expiryDate: '2021-01-01' },
  rejected: { status: 'rejected' },
  recalled: {},
};

/** Two batches of each verdict: one named as it is, with three reports, and a bare one. */
async function givenEveryVerdict({ given, api }: BrowserShop) {
  const peptide = await given.peptide({ name: 'CJC-1295 without DAC and Ipamorelin' });
  const file = await makeCertificate({ product: peptide.name, purity: '99.2%', qr: 'https://lab.example/1' });
  for (const [index, [verdict, changes]] of Object.entries(FATES).entries()) {
    const reports = [
      { reportDate: `2025-0${index + 1}-01`, purityResult: '93.4%', netContentResult: '10.2 mg' },
      {
        reportDate: `2025-0${index + 1}-20`,
        purityResult: `99.${index}%`,
        labResultsUrl: 'https://lab.example/1',
      },
      { reportDate: '2025-09-01', endotoxinResult: '< 0.5 EU/mg', endotoxinPass: true },
    ];
    for (const code of [verdict, `${verdict}-bare`]) {
      const { id } = await given.batch({ peptideId: peptide.id, customBatchCode: code.toUpperCase() });
      for (const [number, report] of code === verdict ? reports.entries() : [])
        await api.post(
          `/api/batches/${id}/reports`,
          formOf({ ...report, file, lot: 'S-77', reportNumber: `R-${index}${number}` }),
        );
      await api.put(`/api/batches/${id}`, changes);
      if (verdict === 'recalled')
        await api.post(`/api/batches/${id}/recall`, { reason: 'Seals', publicNotice: NOTICE });
    }
  }
  return peptide;
}

test("a phone's first screen holds the verdict, the product, the code and the certificate, whatever the verdict", async ({
  shop,
  openDevice,
}) => {
  await givenEveryVerdict(shop);
  const phone = await openDevice({ viewport: SIZES.phone });
  const { page } = phone;
  for (const code of Object.keys(FATES).flatMap((verdict) => [verdict, `${verdict}-bare`])) {
    await page.goto(`/v/${code}`);
    const firstScreen = [
      page.locator('.banner'),
      page.getByRole('heading', { name: 'CJC-1295' }),
      page.locator('.code', { hasText: code }),
    ];
    if (code in FATES) firstScreen.push(page.getByRole('link', { name: 'View Document' }));
    for (const part of firstScreen) await expect(part, code).toBeInViewport({ ratio: 1 });
    await phone.expectAccessible();
  }
  await page.goto('/v/verified');
  const preview = page.getByRole('img', { name: 'Report R-01, first page' });
  await preview.scrollIntoViewIfNeeded();
  await expect(preview).toHaveJSProperty('naturalHeight', 800);
});

test("the owner's snippet frames the library in a store's page, where it works with no script", async ({
  shop,
  openTablet,
  openDevice,
}) => {
  const peptide = await givenEveryVerdict(shop);
  await shop.given.order({ batchCode: 'VERIFIED', customerName: 'Sample Buyer' });
  await shop.api.put('/api/settings', { publicUrl: shop.url });
  const tablet = await openTablet({ permissions: ['clipboard-read', 'clipboard-write'] });
  const copied = async () => {
    await expect(tablet.toast).toContainText('copied');
    return tablet.page.evaluate(() => navigator.clipboard.readText());
  };
  await tablet.page.goto('/settings');
  await tablet.page.getByLabel('Publish a library of certificates').check();
  await tablet.press('Save Library');
  await tablet.press('Copy Frame');
  const snippet = await copied();
  await tablet.expectAccessible();
  await expect(tablet.syncState).toHaveText(/^\d needs? attention$/);

  await test.step("an order's link greets its customer", async () => {
    await tablet.page.goto('/coa-tracking');
    await tablet.press('More actions for order 1001');
    await tablet.page.getByRole('menuitem', { name: 'Copy customer’s link' }).click();
    await tablet.page.goto(await copied());
    await expect(tablet.page.getByRole('main')).toContainText(/Order 1001.*Hello, Sample\./);
  });

  await tablet.page.setViewportSize(SIZES.phone);
  for (const path of ['/coas', peptide.libraryUrl]) {
    await tablet.page.goto(path);
    await expect(tablet.page.getByRole('main')).toContainText(NOTICE);
    await tablet.expectAccessible();
  }

  const store = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end(snippet));
  await once(store.listen(0, '127.0.0.1'), 'listening');
  const { page } = await openDevice({ javaScriptEnabled: false });
  await page.goto(`http://localhost:${(store.address() as AddressInfo).port}`).finally(() => store.close());
  const frame = page.frameLocator('iframe');
  await frame.getByRole('searchbox').fill('ipamorelin');
  await frame.getByRole('button', { name: 'Search' }).click();
  await frame.getByRole('link', { name: /^CJC-1295/ }).click();
  await expect(frame.getByRole('img', { name: /^Purity from/ })).toBeVisible();
  await expect(frame.getByRole('banner')).toHaveCount(0);
  await frame.getByRole('link', { name: 'RECALLED', exact: true }).click();
  await expect(frame.getByRole('heading', { name: 'Batch Recalled' })).toBeVisible();
});
