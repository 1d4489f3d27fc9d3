import { formOf } from '#tests/support/api-client.ts';
import { printFigure, timed } from './report.ts';
import type { ServedShop } from './stage.ts';

const VISIT_EVERY_MS = 250;

/** One upload of the large shop's orders into a shop that has only its batches, while customers scan. */
export async function measureImport(database: string, shop: ServedShop, csv: Blob) {
  const file = new Uint8Array(await csv.arrayBuffer());
  const visits: Promise<number>[] = [];
  const timer = setInterval(
    () => visits.push(timed(() => shop.api.get(`/v/${shop.batches[0]?.batchCode}`))),
    VISIT_EVERY_MS,
  );
  const milliseconds = await timed(async () => {
    const { body, text } = await shop.api.post('/api/import/orders', formOf({ file }));
    if (!(body?.created >= 100_000)) throw new Error(`The import fell short: ${text.slice(0, 500)}`);
  }).finally(() => clearInterval(timer));
  printFigure(`Import of the large shop's orders, ${database}`, milliseconds / 1000, 's');
  printFigure('Its slowest verify page', Math.max(...(await Promise.all(visits))), 'ms');
  printFigure('Its peak server memory', shop.peakMegabytes(), 'MB');
}
