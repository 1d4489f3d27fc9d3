import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDatabase } from '#db/connect.ts';
import { addStaff } from '#shared-types/access/commands.ts';
import { verifyUrl } from '#shared-types/batches/verify-url.ts';
import { hashPassword, newPassword } from '../access/password.ts';
import { personIdOf } from '../access/people.ts';
import { noteCopy } from '../backup/copies.ts';
import { execute, SERVER_AUTHOR } from '../data/execute.ts';
import { linesOfHtml } from '../woocommerce/orders/plain-text.ts';
import { startStandInStore } from '../woocommerce/stand-in/stand-in-store.ts';
import { seedShop, type SeededShop } from './seed-shop.ts';
import { serve } from './serve.ts';
import { stockStore } from './store-products.ts';

const PACKER = 'Ada Sample';

function announce(url: string, password: string, toTry: SeededShop['toTry'], certificates: string): void {
  console.log(`
The demo shop is running at ${url}

  Password:        ${password}
  Packer:          ${PACKER}  (with the same password)
  Batch code:      ${toTry.verifiedCode}  ${verifyUrl(url, toTry.verifiedCode)}
  Recalled batch:  ${toTry.recalledCode}  ${verifyUrl(url, toTry.recalledCode)}
  Order number:    ${toTry.orderNumber} (${toTry.orderEmail})  ${url}/coa-lookup
  COA library:     ${url}/coas
  Certificates:    ${certificates}  (drop them on the app)

A minute after you pack a store order, the store is told. Its notes are printed here.
All of it is sample data. Press Ctrl+C to stop the shop and delete it.`);
}

function printNote(orderId: number, html: string): void {
  console.log(`\nThe store's order ${orderId}:\n${linesOfHtml(html, 2000).replace(/^/gm, '  ')}`);
}

async function runDemo(directory: string, stop: AbortSignal): Promise<void> {
  console.log('Making a sample shop...');
  const dataDir = join(directory, 'data');
  const database = await openDatabase({ dataDir });
  // A browser that still holds the last demo drops it, where it would keep a real shop and stop.
  await database.knex('syncState').update({ shopId: 'demo', replayAfterFork: false });
  // Its history is months long, but a throw-away shop needs no reminder to back up.
  await noteCopy(database.knex, new Date());
  const password = newPassword();
  const packer = { id: personIdOf(PACKER), name: PACKER, password: await hashPassword(password) };
  await execute({ db: database.knex, clock: () => new Date() }, SERVER_AUTHOR, (writer) =>
    writer.run(addStaff, { ...packer, role: 'packer' }),
  );
  const { storeOrders, awaitedCoas, toTry } = await seedShop(database.knex, new Date()).finally(() =>
    database.close(),
  );
  const certificates = join(directory, 'certificates');
  await mkdir(certificates);
  for (const [index, bytes] of awaitedCoas.entries())
    await writeFile(join(certificates, `from-the-lab-${index + 1}.pdf`), bytes);
  const store = await startStandInStore({ orders: storeOrders });
  store.writes.onWrite = printNote;
  try {
    await stockStore(store.catalogue);
    if (stop.aborted) return;
    const settings = {
      PORT: process.env.PORT,
      HOST: process.env.HOST,
      DATA_DIR: dataDir,
      ADMIN_PASSWORD: password,
      WOOCOMMERCE_URL: store.url,
      WOOCOMMERCE_KEY: store.key,
      WOOCOMMERCE_SECRET: store.secret,
    };
    const endedWell = await serve({
      directory,
      settings,
      stop,
      onListening: (url) => announce(url, password, toTry, certificates),
    });
    if (!endedWell) process.exitCode = 1;
  } finally {
    await store.close();
  }
}

const stopping = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());

const directory = await mkdtemp(join(tmpdir(), 'batch-tracker-demo-'));
try {
  await runDemo(directory, stopping.signal);
} finally {
  await rm(directory, { recursive: true, force: true });
}
