import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { BATCH_STATUSES } from '#shared-types/batches/batch-fields.ts';
import { VERDICTS } from '#shared-types/batches/verdict.ts';
import { STOCK_STATUSES } from '#shared-types/inventory/inventory-item.ts';
import { apiClient, signedInClient } from '#tests/support/api-client.ts';
import { scratchDirectory } from '#tests/support/data-directory.ts';

const START = fileURLToPath(new URL('start.ts', import.meta.url));
const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

/** Starts the demo amid a real shop's settings. Each of those would stop a server that read it. */
async function startDemo() {
  const home = await scratchDirectory();
  const temporary = join(home, 'tmp');
  await mkdir(temporary);
  await writeFile(join(home, '.env'), 'TRUST_PROXY=many\n');
  const realSettings = {
    DATA_DIR: join(home, 'data'),
    DATABASE_URL: 'real',
    WOOCOMMERCE_URL: 'real',
    ADMIN_PASSWORD: 'real',
  };
  const child = spawn(process.execPath, ['--import', TSX, START], {
    cwd: home,
    env: { PATH: process.env.PATH, TMPDIR: temporary, PORT: '0', ...realSettings },
  });
  const exited = once(child, 'close');
  async function stop() {
    child.kill();
    return (await exited)[0];
  }
  onTestFinished(async () => {
    await stop();
    await rm(home, { recursive: true });
  });

  let output = '';
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (output += chunk).includes('Press Ctrl+C') && resolve());
    void exited.then(() => reject(new Error(output)));
  });
  return {
    home,
    stop,
    printed: (label: string) => new RegExp(`${label} +(\\S+)`).exec(output)![1]!,
    leftBehind: async () => (await readdir(temporary)).filter((name) => name.startsWith('batch-tracker')),
  };
}

test(
  'the demo starts, all that it prints works, and it leaves nothing behind',
  { timeout: 300_000 },
  async () => {
    const { home, printed, stop, leftBehind } = await startDemo();
    const url = printed('running at');
    const visitor = apiClient(url);
    const staff = await signedInClient(url, printed('Password:'));
    const valuesOf = async (path: string, field: string) =>
      new Set((await staff.get(path)).body.map((row: Record<string, unknown>) => row[field]));

    const batch = (await visitor.get(`/api/batches/code/${printed('Batch code:')}`)).body;
    expect(batch.verdict).toBe('verified');
    expect((await visitor.get(new URL(batch.coaUrl, url).pathname)).text).toMatch(/^%PDF/);
    expect((await visitor.get(`/api/batches/code/${printed('Recalled batch:')}`)).body.verdict).toBe(
      'recalled',
    );
    expect(
      (await visitor.get(`/api/verification/order/${printed('Order number:')}`)).body.length,
    ).toBeGreaterThan(1);

    const [{ id }] = (await staff.get('/api/batches')).body;
    expect((await staff.post(`/api/batches/${id}/qr`)).body.qrCode).toMatch(/^data:image\/png/);
    expect((await staff.get('/api/stats')).body).toMatchObject({ totalPeptides: 12, expiringSoon: 3 });
    expect(await valuesOf('/api/batches', 'status')).toEqual(new Set(BATCH_STATUSES));
    expect(await valuesOf('/api/batches', 'verdict')).toEqual(new Set(VERDICTS));
    expect(await valuesOf('/api/inventory', 'status')).toEqual(new Set(STOCK_STATUSES));
    expect((await valuesOf('/api/coa-tracking', 'orderNumber')).size).toBeGreaterThan(200);

    await staff.post('/api/woocommerce/import-completed-orders');
    const storeOrders: { status: string }[] = (await staff.get('/api/woocommerce/orders')).body;
    expect(storeOrders).toHaveLength(40);
    expect(storeOrders.filter(({ status }) => status === 'processing')).toHaveLength(12);

    const imported = (await staff.post('/api/woocommerce/import-products')).body;
    expect(imported).toMatchObject({
      newPeptides: [{ name: 'KPV' }, { name: 'Tesamorelin' }],
      picturesAdded: 2,
    });

    expect((await staff.get('/api/settings')).body).toMatchObject({ storeNotes: true });

    expect(await leftBehind()).toHaveLength(1);
    expect(await stop()).toBe(0);
    expect(await leftBehind()).toEqual([]);
    expect((await readdir(home)).sort()).toEqual(['.env', 'tmp']);
  },
);
