import knex from 'knex';
import { postgresConfig } from '#db/connect.ts';
import type { Envelope } from '#shared-types/commands/command.ts';
import { Overlay, type Change } from '#shared-types/commands/overlay.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { MAX_PUSH_COMMANDS } from '#shared-types/sync/protocol.ts';
import { CachedDatabaseSource } from '#sync-server/data/rows.ts';
import { queuedOrder } from './big-shop.ts';
import { LONG_WAIT } from './first-sync.ts';
import type { Bench } from './quick-entry.ts';
import { printFigure, printRatio, timed } from './report.ts';
import type { ServedShop } from './stage.ts';

const COMMANDS = 5000;

const newCommands = (shop: ServedShop) => Array.from({ length: COMMANDS }, () => queuedOrder(shop));

/** From the connection coming back: until the server has committed the last command, and until the tablet says Synced. */
export async function drainTablet({ shop, tablet }: Bench) {
  await tablet.restart();
  const { page } = tablet;
  await tablet.setOffline(true);
  await page.goto('/icons/icon.svg');
  await page.evaluate(async (envelopes: Envelope[]) => {
    const request = indexedDB.open('batch-tracker');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction('outbox', 'readwrite');
    for (const envelope of envelopes) transaction.objectStore('outbox').add({ envelope });
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, newCommands(shop));
  const opening = await timed(async () => {
    await page.goto('/order-entry');
    await tablet.syncState.filter({ hasText: /^Offline · 5,0\d\d waiting/ }).waitFor(LONG_WAIT);
  });
  const start = performance.now();
  // A tablet also pulls between pushes. Release 1.0 pulls only after the last, and does not say so.
  const allSent = page.waitForRequest(
    (request) => request.url().endsWith('/api/sync/pull') && request.postDataJSON().isAllSent !== false,
    LONG_WAIT,
  );
  await Promise.all([allSent, tablet.setOffline(false)]);
  const committed = performance.now() - start;
  await tablet.syncState.filter({ hasText: 'Synced' }).waitFor(LONG_WAIT);
  return { opening, committed, synced: performance.now() - start };
}

/** The rows of as many other orders, one statement each, in transactions of a push's size. They are rolled back. */
async function bareLoop(shop: ServedShop) {
  const db = knex(postgresConfig(shop.location.databaseUrl!));
  const source = new CachedDatabaseSource(db);
  const commands = newCommands(shop);
  let version = 1e12;
  let milliseconds = 0;
  for (let start = 0; start < COMMANDS; start += MAX_PUSH_COMMANDS) {
    const rows = new Overlay(source);
    const changes: Change[] = [];
    for (const envelope of commands.slice(start, start + MAX_PUSH_COMMANDS)) {
      for (const change of (await plan(rows, recordOrder, envelope, 'sync')).changes) {
        rows.put(change);
        changes.push(change);
      }
    }
    const trx = await db.transaction();
    milliseconds += await timed(async () => {
      for (const { table, row } of changes) {
        const columns = Object.entries(row).map(([name, value]) => [
          name,
          typeof value === 'object' && value ? JSON.stringify(value) : value,
        ]);
        const values = { ...Object.fromEntries(columns), version: ++version };
        await (table === 'batches' || table === 'inventoryItems'
          ? trx(table).where({ id: row.id }).update(values)
          : trx(table).insert(values));
      }
      await trx.raw('set constraints all immediate');
    });
    await trx.rollback();
  }
  await db.destroy();
  return milliseconds;
}

export async function compareDrain(bench: Bench) {
  const { opening, committed, synced } = await drainTablet(bench);
  const bare = await bareLoop(bench.shop);
  printRatio('5,000 queued orders committed, beside a bare knex loop', committed, bare, 'ms', {
    atMost: 1.5,
  });
  printRatio('The same, until the tablet has pulled them back', synced, bare, 'ms', { atMost: 1.5 });
  printFigure('Opening the app with those 5,000 waiting', opening, 'ms');
}
