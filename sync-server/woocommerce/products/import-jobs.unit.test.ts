import { expect, test } from 'vitest';
import type { ProductImportReply } from '#shared-types/store/product-import.ts';
import { ImportJobs } from './import-jobs.ts';

test('work that outlasts its request goes on, and asking again waits for that work, not a second one', async () => {
  const jobs = new ImportJobs(5);
  const finishes: (() => void)[] = [];
  async function work(reply: ProductImportReply): Promise<void> {
    reply.progress = 'Half way';
    await new Promise<void>((resolve) => finishes.push(resolve));
    reply.picturesAdded = 3;
  }
  const unfinished = { isFinished: false, progress: 'Half way' };
  expect(await Promise.all([jobs.join('a', work), jobs.join('a', work)])).toMatchObject([
    unfinished,
    unfinished,
  ]);
  finishes[0]?.();
  expect(await jobs.join('a', work)).toMatchObject({ isFinished: true, picturesAdded: 3 });
  expect(finishes).toHaveLength(1);

  expect(await jobs.join('a', work)).toMatchObject(unfinished);
  expect(finishes).toHaveLength(2);
});
