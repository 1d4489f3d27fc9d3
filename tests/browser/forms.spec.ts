import type { Device } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';

const fieldOf = ({ page }: Device, label: string) => page.getByLabel(new RegExp(`^${label}\\s*\\*?$`));
const goTo = ({ page }: Device, name: string) =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name, exact: true }).click();

test('a form saves what was meant, or says at each field why it cannot', async ({ shop, openTablet }) => {
  const batch = await shop.given.batch({
    customBatchCode: 'LOT77A',
    quantity: 50,
    labDispatchDate: '2020-02-01',
    addToInventory: true,
  });
  const tablet = await openTablet();
  const { page, dialog, toast } = tablet;
  const field = (label: string) => fieldOf(tablet, label);

  await test.step('every fault of a batch shows at once, half a date among them', async () => {
    await goTo(tablet, 'Batches');
    await tablet.press('Edit');
    await tablet.fill({
      'Seller Name': '',
      Price: '1,200',
      Quantity: '50-2',
      'Lab Results URL': 'lab.example',
    });
    await field('Lab Dispatch Date').press('Backspace');
    await field('Lab Results Date').pressSequentially('03');
    await page.keyboard.press('Enter');
    await expect(toast).toContainText('Please fill in all required fields');
    const faults = {
      'Seller Name': /required/,
      Price: /could mean 1200 or 1\.2/,
      Quantity: /must be a whole number/,
      'Lab Dispatch Date': /unfinished/,
      'Lab Results Date': /unfinished/,
      'Lab Results URL': /must be a link/,
    };
    for (const [label, fault] of Object.entries(faults))
      await expect(field(label)).toHaveAccessibleDescription(fault);
    await expect(field('Seller Name')).toBeFocused();
  });

  await test.step('the wheel changes nothing, the unlikely is asked about, and the stock follows', async () => {
    await tablet.fill({
      'Seller Name': 'Harbor Labs',
      Price: '12,50',
      Quantity: '250',
      'Lab Results URL': '',
    });
    // The day and the year were kept.
    await field('Lab Dispatch Date').pressSequentially('03');
    await tablet.fill({ 'Lab Results Date': '2062-03-09' });
    for (const label of ['Quantity', 'Lab Results Date']) {
      await field(label).focus();
      await field(label).hover();
      await page.mouse.wheel(0, 120);
    }
    await expect(dialog.getByLabel('Update its inventory item too')).toHaveAccessibleDescription(
      /Stock level: 50 → 250 · Unit cost: \$18\.75 → \$12\.50 · Supplier/,
    );
    await tablet.press('Update Batch');
    await expect(dialog).toContainText('The lab results date, 03/09/2062, is in the future.');
    await tablet.expectAccessible();
    await tablet.press('Save anyway');
    await expect(toast).toContainText('Batch updated successfully');
  });

  await test.step('a stock level that is no number books nothing', async () => {
    await goTo(tablet, 'Inventory');
    await page.getByRole('button', { name: /^More actions/ }).click();
    await page.getByRole('menuitem', { name: 'Edit' }).click();
    await tablet.fill({ 'Stock Level': '50-2', 'Unit Cost': 'free' });
    await tablet.press('Update Item');
    await expect(field('Stock Level')).toHaveAccessibleDescription(/must be a whole number/);
    await expect(field('Unit Cost')).toHaveAccessibleDescription(/must be an amount/);
    await tablet.press('Cancel');
  });

  await test.step('another dose becomes a product of its own', async () => {
    await goTo(tablet, 'Peptides');
    await tablet.press('Edit');
    await tablet.fill({ Dose: '2,5' });
    await tablet.press('Update Peptide');
    await expect(dialog).toContainText('1 batch of BPC-157 10mg will verify as BPC-157 2.5mg');
    await tablet.press('Add as a new product');
    await expect(field('Prefix')).toHaveValue('BPC2P5');
    await tablet.press('Create Peptide');
    await expect(page.getByRole('article')).toHaveText([/Dose: 2\.5mg/, /Dose: 10mg/]);
  });

  await expect(tablet.syncState).toHaveText('Synced');
  expect((await shop.api.get('/api/batches')).body).toMatchObject([
    {
      id: batch.id,
      price: '12.50',
      quantity: 250,
      labDispatchDate: '2020-03-01',
      labResultsDate: '2062-03-09',
      peptide: { dose: 10 },
    },
  ]);
  expect((await shop.api.get('/api/inventory')).body).toMatchObject([
    { stockLevel: 250, unitCost: '12.50', supplier: 'Harbor Labs' },
  ]);

  await goTo(tablet, 'Batches');
  await tablet.press('More actions for LOT77A');
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(dialog.getByLabel('Delete its inventory item too')).toHaveAccessibleDescription(
    '250 vials in stock',
  );
  await tablet.press('Delete Batch');
  await expect.poll(async () => (await shop.api.get('/api/inventory')).body).toEqual([]);
});

test('a filled form is never discarded without a word', async ({ shop, openTablet }) => {
  const batch = await shop.given.batch({ customBatchCode: 'LOT77A' });
  const item = (await shop.api.post('/api/inventory', { peptideId: batch.peptideId, stockLevel: 4 })).body;
  const tablet = await openTablet();
  const { page, dialog, toast } = tablet;
  const field = (label: string) => fieldOf(tablet, label);
  const back = () => page.evaluate(() => history.back());
  const sync = () => page.evaluate(() => dispatchEvent(new Event('online')));
  const lostForm = page.getByRole('group').filter({ hasText: 'was not saved' });

  await test.step('a menu tap and closing the tab ask first', async () => {
    await page.getByRole('link', { name: 'Settings' }).click();
    await field('Shop name').press('!');
    await goTo(tablet, 'Peptides');
    await expect(dialog.getByRole('heading')).toHaveText('Leave without saving?');
    await tablet.expectAccessible();
    // As a scanner would.
    await page.keyboard.press('Enter');
    await expect(dialog).toHaveCount(0);

    const asking = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    const question = await asking;
    expect(question.type()).toBe('beforeunload');
    await question.dismiss();
    await expect(field('Shop name')).toHaveValue(/!/);

    await goTo(tablet, 'Batches');
    await tablet.press('Discard and leave');
    await page.getByRole('link', { name: 'LOT77A' }).click();
    await expect(lostForm).toHaveCount(0);
  });

  await test.step('a form that closes a moment after its save is not called lost', async () => {
    await tablet.press('Print labels');
    await tablet.fill({ 'Public URL': 'https://shop.example' });
    await tablet.press('Save and Continue');
    await expect(field('Label size')).toBeVisible();
    await tablet.press('Close');
    await expect(dialog).toHaveCount(0);
    await expect(lostForm).toHaveCount(0);
  });

  await test.step('Back asks in the open dialog, which also outlives its batch', async () => {
    await tablet.press('Edit');
    await tablet.fill({ 'Lab Name': 'Harbor Analytical' });
    await back();
    await expect(dialog).toContainText(/Leave without saving\?.*Edit Batch LOT77A/);
    await tablet.press('Keep editing');

    await shop.api.delete(`/api/batches/${batch.id}`);
    await sync();
    await expect(dialog).toContainText('This batch was deleted while this form was open');
    await tablet.press('Restore');
    await expect(toast).toContainText('The batch is back');
    await tablet.press('Update Batch');
    await expect
      .poll(async () => (await shop.api.get('/api/batches')).body)
      .toMatchObject([{ labName: 'Harbor Analytical' }]);
  });

  await test.step('a form that goes with its row leaves its text, unless it was cancelled', async () => {
    await goTo(tablet, 'Inventory');
    await tablet.press('Add Batch Number');
    await tablet.fill({ 'Batch Number': 'WRONG' });
    await tablet.press('Cancel');
    await tablet.press('Add Batch Number');
    await tablet.fill({ 'Batch Number': 'SHELF-9' });
    await shop.api.delete(`/api/inventory/${item.id}`);
    await sync();
    await expect(toast).toContainText('A form closed before it was saved');
    await expect(lostForm).toHaveText([/Batch Number: SHELF-9/]);
    await tablet.press('Discard');
  });

  await test.step('the text of an app that is closed while hidden is shown at its next start', async () => {
    await goTo(tablet, 'Peptides');
    await tablet.press('Add New Peptide');
    await tablet.fill({ 'Peptide Name': 'Selank' });
    const next = await tablet.context.newPage();
    await page.close();
    await next.goto('/peptides');
    await expect(next.getByRole('main')).toContainText(
      /“Add New Peptide” was not saved.*Peptide Name: Selank/,
    );
  });
});
