import type { Knex } from 'knex';
import { openDatabase, type DatabaseLocation } from '#db/connect.ts';
import { formOf } from '#tests/support/api-client.ts';
import { median, printFigure, printRatio, timed } from './report.ts';
import type { ServedShop } from './stage.ts';

const VISIT_EVERY_MS = 250;
/** The tables to which an import of past orders adds a row for each. */
const TABLES = ['orders', 'allocations', 'receipts'];
const BARE_BATCH_ROWS = 1000;

/** The longest that a customer waited for a verify page during `work`. */
async function slowestPageDuring(shop: ServedShop, work: () => Promise<unknown>) {
  const visit = () => timed(() => shop.api.get(`/v/${shop.batches[0]?.batchCode}`));
  await visit();
  const visits: Promise<number>[] = [];
  const timer = setInterval(() => visits.push(visit()), VISIT_EVERY_MS);
  const milliseconds = await timed(work).finally(() => clearInterval(timer));
  return { milliseconds, slowest: Math.max(...(await Promise.all(visits))) };
}

/** Returns the time from each of its commits to the next. */
async function importOrders(shop: ServedShop, file: Uint8Array) {
  const response = await fetch(`${shop.url}/api/import/orders`, {
    method: 'POST',
    headers: shop.api.headers,
    body: formOf({ file, progress: 'true' }),
  });
  const commits: number[] = [];
  let text = '';
  for await (const part of response.body!.pipeThrough(new TextDecoderStream())) {
    text += part;
    if (part.includes('"saving"')) commits.push(performance.now());
  }
  const outcome = text.trim().split('\n').at(-1)!;
  if (!(JSON.parse(outcome).report?.created >= 100_000))
    throw new Error(`The import fell short: ${outcome.slice(0, 500)}`);
  return commits.slice(1).map((at, index) => at - commits[index]!);
}

export async function downloadBackup(shop: ServedShop) {
  const response = await fetch(`${shop.url}/api/backup`, { headers: shop.api.headers });
  if (!response.ok) throw new Error(`The backup failed: ${await response.text()}`);
  await response.arrayBuffer();
}

async function withDatabase<Result>(location: DatabaseLocation, work: (db: Knex) => Promise<Result>) {
  const database = await openDatabase(location, { keepSchema: true });
  return work(database.knex).finally(() => database.close());
}

/** Copies the rows that the import added into a shop that lacks them, a thousand to a statement, and times the inserts. */
async function bareInserts(imported: ServedShop, target: ServedShop) {
  await Promise.all([imported.stop(), target.stop()]);
  const asColumn = ([name, value]: [string, unknown]) =>
    [name, typeof value === 'object' && value ? JSON.stringify(value) : value] as const;
  let milliseconds = 0;
  for (const table of TABLES) {
    const rows = await withDatabase(imported.location, async (db) => db(table).orderBy('version'));
    const values = rows.map((row) => Object.fromEntries(Object.entries(row).map(asColumn)));
    milliseconds += await withDatabase(target.location, async (db) => {
      await db(table).delete();
      return timed(() => db.batchInsert(table, values, BARE_BATCH_ROWS));
    });
  }
  return milliseconds;
}

/** One upload of the large shop's orders into a shop that has only its batches, and then a backup, while customers scan. */
export async function compareImport(shop: ServedShop, twin: ServedShop, file: Uint8Array) {
  const isEmbedded = !shop.location.databaseUrl;
  const database = isEmbedded ? 'embedded' : 'PostgreSQL';
  let commits: number[] = [];
  const importing = await slowestPageDuring(shop, async () => (commits = await importOrders(shop, file)));
  const backingUp = await slowestPageDuring(shop, () => downloadBackup(shop));
  const peak = shop.peakMegabytes();

  const [seconds, bare] = [importing.milliseconds / 1000, (await bareInserts(shop, twin)) / 1000];
  printRatio(`Importing 100,000 orders, ${database}, beside bare inserts`, seconds, bare, 's', { atMost: 3 });
  const target = isEmbedded ? { atMost: 2 } : undefined;
  const commit = median(commits);
  printRatio('Slowest verify page meanwhile, beside one commit', importing.slowest, commit, 'ms', target);
  printRatio('The same during a backup', backingUp.slowest, commit, 'ms', target);
  printFigure('That backup', backingUp.milliseconds / 1000, 's');
  printFigure('Peak server memory for both', peak, 'MB');
}
