import { execFile } from 'node:child_process';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test as base } from '@playwright/test';
import { startStandInStore } from '#sync-server/woocommerce/stand-in/stand-in-store.ts';
import { Device } from '#tests/browser/support/device.ts';
import { PASSWORD, signedInClient } from '#tests/support/api-client.ts';
import { scratchDirectory } from '#tests/support/data-directory.ts';
import { aPdf, sha256 } from '#tests/support/samples.ts';
import { CLI, startServerProcess } from '#tests/support/server-process.ts';
import { addOfficeWork, EARLIER_CLI, seedEarlierShop, workOffline } from './earlier-shop.ts';
import { changesBetween, download, rowsOnTablet, tablesIn, toldOfBatches } from './shop-contents.ts';

const test = base.extend<{ atEnd(step: () => Promise<unknown>): void }>({
  // oxlint-disable-next-line no-empty-pattern
  async atEnd({}, provide) {
    const steps: (() => Promise<unknown>)[] = [];
    await provide((step) => void steps.unshift(step));
    for (const step of steps) await step();
  },
});

const RECORDS = [
  'settings',
  'storedFiles',
  'peptides',
  'batches',
  'codeClaims',
  'recalls',
  'inventoryItems',
  'orders',
  'allocations',
  'movements',
];

/** Two columns that the migrations replace, and what a server moves just by running. */
const MAY_CHANGE = [
  'attentionItems.fix',
  'devices.revokedAt',
  'syncState.version',
  'syncState.token',
  'serverValues.value',
];

for (const source of ['data directory', 'backup'] as const) {
  test(`the ${source} of release 1.0 opens whole, and its tablet updates and hands in its work`, async ({
    atEnd,
  }) => {
    const root = await scratchDirectory();
    atEnd(() => rm(root, { recursive: true }));
    const store = await startStandInStore({ orders: await seedEarlierShop(join(root, 'data directory')) });
    atEnd(() => store.close());
    const storeEnv = {
      WOOCOMMERCE_URL: store.url,
      WOOCOMMERCE_KEY: store.key,
      WOOCOMMERCE_SECRET: store.secret,
    };
    const earlier = await startServerProcess(
      { DATA_DIR: join(root, 'data directory'), ...storeEnv },
      EARLIER_CLI,
    );
    atEnd(() => earlier.stop());
    const { url } = earlier;
    let api = await signedInClient(url);
    await addOfficeWork(api);
    const tablet = await Device.open(url);
    atEnd(() => tablet.dispose());
    await tablet.signIn();
    const backup = await download(api, '/api/backup');
    const before = tablesIn(backup);
    const codes = before.batches.map(({ batchCode }) => batchCode!);
    const told = await toldOfBatches(url, codes);
    await earlier.stop();

    const coa = await aPdf('Attached with no signal');
    await tablet.restart();
    await workOffline(tablet, coa);
    await tablet.restart();

    const DATA_DIR = join(root, source);
    if (source === 'backup') {
      await writeFile(join(root, 'shop.backup'), backup);
      await promisify(execFile)(process.execPath, [CLI, 'restore', 'shop.backup', '--up-to-date'], {
        cwd: root,
        env: { DATA_DIR },
      });
    }
    // With no password in the settings, only the stored one can let anybody in.
    const server = await startServerProcess({
      DATA_DIR,
      PORT: new URL(url).port,
      ADMIN_PASSWORD: undefined,
      ...storeEnv,
    });
    atEnd(() => server.stop());
    const signedIn = await signedInClient(url);
    // A backup holds no sessions. A data directory does, so there the earlier one is used.
    if (source === 'backup') api = signedIn;

    const migrated = tablesIn(await download(api, '/api/backup'));
    expect(changesBetween(before, migrated).filter(({ what }) => !MAY_CHANGE.includes(what))).toEqual([]);
    for (const table of RECORDS) expect(migrated[table], table).toHaveLength(before[table].length);
    expect(await toldOfBatches(url, codes)).toMatchObject(told);
    for (const { id } of before.storedFiles) expect(sha256(await download(api, `/files/${id}`))).toBe(id);

    await tablet.page.goto('/order-entry');
    await Promise.all([tablet.page.waitForEvent('load'), tablet.press('Update')]);
    if (source === 'backup') {
      await tablet.press('Sign In');
      await expect(tablet.dialog).toBeVisible();
      await tablet.fill({ Password: PASSWORD });
      await tablet.page.keyboard.press('Enter');
    }
    await expect(tablet.syncState).toHaveText(/^\d+ needs? attention$/);
    // Release 1.0's work has no stamps, so a pass that it had not sent waits for a tap.
    await tablet.press('Attention list');
    await tablet.dialog.getByRole('button', { name: /^Use “98.7%”/ }).click();
    await expect
      .poll(async () => (await toldOfBatches(url, ['THY-EDITED']))['THY-EDITED'])
      .toMatchObject({ verdict: 'verified', purityResult: '98.7%', coa: sha256(coa) });
    await tablet.restart();
    await tablet.page.goto('/order-entry');
    await expect(tablet.syncState).toHaveText(/^(Synced|\d+ needs? attention)$/);

    const after = tablesIn(await download(api, '/api/backup'));
    const batchOf = (code: string) => after.batches.find(({ batchCode }) => batchCode === code)!;
    const added = (table: string) =>
      after[table].filter((row) => !before[table].some(({ id }) => id === row.id));
    const numberOf = (orderId: string | null) => after.orders.find(({ id }) => id === orderId)!.orderNumber;
    const { id: goodId } = batchOf('THY-GOOD');
    expect(added('orders')).toHaveLength(2);
    expect(
      added('allocations')
        .map(({ orderId, batchId, quantity }) => `${numberOf(orderId)} ${batchId} ${quantity}`)
        .sort(),
    ).toEqual([`OFF-1 ${goodId} 3`, `OFF-2 ${goodId} 5`]);
    const item = after.inventoryItems.find(({ batchNumber }) => batchNumber === 'THY-GOOD')!;
    expect(item.stockLevel).toBe('92');
    expect(batchOf('THY-EDITED').sellerName).toBe('Harbor Labs');
    const records = Object.fromEntries(RECORDS.map((table) => [table, before[table]]));
    expect(new Set(changesBetween(records, after).map(({ id }) => id))).toEqual(
      new Set([goodId, item.id, batchOf('THY-EDITED').id]),
    );

    const newTablet = await Device.open(url);
    atEnd(() => newTablet.dispose());
    await newTablet.signIn();
    const [held, fresh] = [await rowsOnTablet(tablet), await rowsOnTablet(newTablet)];
    for (const table of RECORDS) {
      expect(Object.keys(held[table]), table).toHaveLength(after[table].length);
      expect(held[table], table).toEqual(fresh[table]);
    }
    expect(tablet.pageErrors).toEqual([]);
    console.log(
      `Compared ${Object.values(before).flat().length} rows, ${before.storedFiles.length} files and ${codes.length} codes.`,
    );
  });
}
