import { lockPdf } from '#tests/certificates/locked-pdf.ts';
import { makePdf, sheetOf } from '#tests/support/make-certificate.ts';
import { expect, test } from './support/fixtures.ts';

const LINK = 'https://lab.example/verify?key=7QX2';
const pdfFile = (buffer: Buffer) => ({ name: 'report.pdf', mimeType: 'application/pdf', buffer });

test('offline, a long PDF is read and shown from its first certificate, and drawn only where it is seen', async ({
  openTablet,
}) => {
  const tablet = await openTablet();
  const { page } = tablet;
  await page.goto('/batches/certificates');
  await page.context().setOffline(true);
  await expect(page.getByText('Drop certificates here')).toBeVisible();
  expect(page.workers()).toEqual([]);

  const letters = Array.from({ length: 8 }, () => ({
    lines: ['Dear customer,', 'Your results follow.', 'Thank you'],
  }));
  const pdf = await makePdf(...letters, sheetOf({ lot: 'B-2611', purity: '99.53%', qr: LINK }), ...letters);
  await page.getByLabel('Lab reports').setInputFiles(pdfFile(pdf));
  const drawn = page.getByRole('img', { name: 'Page 9 of the certificate' });
  await expect(drawn).toHaveAttribute('aria-busy', 'false');
  await expect(drawn).toBeInViewport();
  await expect(page.getByRole('img', { name: 'Page 1 of the certificate' })).toBeHidden();
  await expect(page.locator(`input[value="${LINK}"]`)).toBeAttached();
  await tablet.expectAccessible();

  const widthOf = () => drawn.evaluate((canvas: HTMLCanvasElement) => canvas.width);
  const width = await widthOf();
  await tablet.press('Zoom in');
  await tablet.press('Zoom in');
  await expect.poll(widthOf).toBeGreaterThan(width);
  await expect(drawn).toBeInViewport();
});

test('a PDF that needs a password says so where it would be shown', async ({ openTablet }) => {
  const { page } = await openTablet();
  await page.goto('/batches/certificates');
  const locked = await lockPdf(await makePdf(sheetOf({ lot: 'B-2611' })), 'secret');
  await page.getByLabel('Lab reports').setInputFiles(pdfFile(locked));
  await expect(page.getByText(/This file cannot be shown.*needs a password/)).toBeVisible();
});
