import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { printPdf } from '#tests/support/printed.ts';
import { readQr } from '#tests/support/read-qr.ts';
import { WHOLE_BROWSER, type Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

/** macOS and Windows always have one. On Linux, `.ci/run` installs one. */
const HAS_CHINESE_FONT =
  process.platform !== 'linux' || spawnSync('fc-list', [':lang=zh']).stdout?.length > 0;
/** A letter of an ancient script, for which systems bring no font. */
const UNDRAWABLE = '\u{18B00}';

async function downloadBy({ page }: Device, action: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFile(await download.path());
}

async function choose(tablet: Device, menu: string, item: string) {
  await tablet.press(`More actions for ${menu}`);
  await tablet.page.getByRole('menuitem', { name: item }).click();
}

/** Each line of black on a white picture, stretched to one size. */
async function linesOf(picture: sharp.Sharp) {
  const { data, info } = await picture.greyscale().threshold(128).raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const inked = Array.from({ length: height }, (_, y) =>
    data.subarray(y * width, (y + 1) * width).includes(0) ? '#' : ' ',
  );
  return Promise.all(
    [...inked.join('').matchAll(/#{8,}/g)].map(async ({ index, 0: rows }) => {
      const line = sharp(data.subarray(index * width, (index + rows.length) * width), {
        raw: { width, height: rows.length, channels: 1 },
      });
      const padded = await line.extend({ top: 1, left: 1, background: '#fff' }).png().toBuffer();
      return sharp(padded).trim().resize(160, 32, { fit: 'fill' }).greyscale().raw().toBuffer();
    }),
  );
}

/** Which of the texts, as the browser shows them on a page, some line of the picture is most like. */
async function readAmong({ page }: Device, picture: sharp.Sharp, font: string, texts: string[]) {
  const printed = await linesOf(picture);
  const distances = [];
  for (const text of texts) {
    const sample = await page.evaluateHandle(
      ([textContent, family]) => {
        const line = Object.assign(document.createElement('div'), { textContent });
        line.style.cssText = `position: fixed; inset: 0 auto auto 0; z-index: 2147483647; padding: 20px; color: #000; background: #fff; font: 80px "${family}", sans-serif`;
        return document.body.appendChild(line);
      },
      [text, font],
    );
    const [shown] = await linesOf(sharp(await sample.screenshot()));
    await sample.evaluate((line) => line.remove());
    const distanceTo = (line: Buffer) => line.reduce((sum, dot, at) => sum + Math.abs(dot - shown![at]!), 0);
    distances.push(Math.min(...printed.map(distanceTo)));
  }
  return texts[distances.indexOf(Math.min(...distances))];
}

test('whatever needs the public URL asks for it, offline too, and a local one is never taken by accident', async ({
  shop,
  openTablet,
}) => {
  const { id, batchCode } = await shop.given.batch();
  await shop.given.order({ batchCode });
  await shop.api.post(`/api/batches/${id}/recall`, { reason: 'Retest', publicNotice: 'Do not use.' });
  const tablet = await openTablet();
  const { page, dialog } = tablet;
  const downloads: string[] = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await tablet.setOffline(true);
  async function expectQuestionThen(button: string) {
    await expect(dialog.getByLabel('Public URL')).toHaveValue('');
    await tablet.press(button);
  }

  await page.goto(`/batches/${id}`);
  await tablet.press('Draft message');
  await expectQuestionThen('Continue Without a Link');
  await expect(dialog.getByLabel('Message', { exact: true })).toHaveValue(/printed on the label\.\n/);
  await page.goto('/coa-tracking');
  await choose(tablet, 'order 1001', 'Packing slip');
  await expectQuestionThen('Cancel');
  await page.goto('/batches');
  await tablet.press('Show QR code');
  await expectQuestionThen('Cancel');
  await choose(tablet, batchCode, 'Copy verification URL');
  await expectQuestionThen('Cancel');
  expect(downloads).toEqual([]);

  await choose(tablet, batchCode, 'Print labels');
  await dialog.getByLabel('Public URL').fill(shop.url);
  await tablet.press('Save and Continue');
  await expect(dialog.getByLabel('Public URL')).toHaveAccessibleDescription(/customers cannot open/);
  await tablet.expectAccessible();
  await dialog.getByLabel('Public URL').fill(`HTTPS://VERIFY.EXAMPLE.COM/V/${batchCode}`);
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('Public URL')).toHaveAccessibleDescription(/address of one page/);
  await dialog.getByLabel('Public URL').fill('https://verify.example.com/');
  await tablet.press('Save and Continue');
  await expect(dialog.getByRole('img', { name: /Label preview/ })).toBeVisible();
  const label = await downloadBy(tablet, () => tablet.press('Download PNG'));
  expect(await readQr(label)).toBe(`HTTPS://VERIFY.EXAMPLE.COM/V/${batchCode}`);

  await tablet.setOffline(false);
  await expect.poll(async () => (await shop.api.post(`/api/batches/${id}/qr`)).status).toBe(200);
});

test.describe(() => {
  test.use({ shopEnv: { PUBLIC_URL: 'https://verify.example.com' } });

  test(`Chinese is ${HAS_CHINESE_FONT ? "printed in the device's font" : 'refused, as this machine has no font for it'}, and a code is never printed changed`, async ({
    shop,
    openTablet,
  }) => {
    const code = '批次-甲7';
    const { id, peptideId } = await shop.given.batch({ customBatchCode: code });
    const odd = await shop.given.batch({ peptideId, customBatchCode: `A${UNDRAWABLE}7` });
    await shop.given.order({ batchCode: code, customerName: '王芳' });
    const tablet = await openTablet(WHOLE_BROWSER);
    const { page, dialog } = tablet;
    await tablet.setOffline(true);

    await page.goto(`/batches/${HAS_CHINESE_FONT ? odd.id : id}`);
    await tablet.press('Print labels');
    await expect(dialog).toContainText(`has no font for “${HAS_CHINESE_FONT ? UNDRAWABLE : '批次甲'}”`);
    await expect(dialog.getByRole('button', { name: 'Download PDF' })).toBeDisabled();
    if (!HAS_CHINESE_FONT) return;

    await page.goto(`/batches/${id}`);
    await tablet.press('Print labels');
    await tablet.fill({ 'Label size': 'Brother, 17 × 54 mm', 'Printer resolution': '300 dpi', Labels: '1' });
    await expect(dialog.getByRole('img', { name: new RegExp(code) })).toBeVisible();
    const png = await downloadBy(tablet, () => tablet.press('Download PNG'));
    const [pdf] = await printPdf(await downloadBy(tablet, () => tablet.press('Download PDF')), 300);
    const codes = ['??-?7', `${UNDRAWABLE.repeat(2)}-${UNDRAWABLE}7`, '批次-乙7', '次批-甲7', code];
    for (const label of [png, pdf.image]) {
      expect(await readQr(label)).toBe(`https://verify.example.com/verify/${encodeURIComponent(code)}`);
      const besideQr = sharp(label).extract({ left: 160, top: 0, width: 470, height: 200 });
      expect(await readAmong(tablet, besideQr, 'Printed code', codes)).toBe(code);
    }

    await page.goto('/coa-tracking');
    const slipFile = await downloadBy(tablet, () => choose(tablet, 'order 1001', 'Packing slip'));
    await expect(tablet.toast).not.toContainText('check it');
    const [slip] = await printPdf(slipFile, 360);
    const part = (left: number, width: number) =>
      sharp(slip.image).extract({ left: left * 5, top: 0, width: width * 5, height: 1500 });
    const names = ['??', UNDRAWABLE.repeat(2), '芳王', '王芬', '王芳'];
    expect(await readAmong(tablet, part(50, 200), 'Printed text', names)).toBe('王芳');
    expect(await readAmong(tablet, part(260, 130), 'Printed code', codes)).toBe(code);
  });
});
