import { expect, test } from 'vitest';
import { ScanQueue } from './scan-queue.ts';

test('a form that is sent while its screen is still loading waits for the scans before it', async () => {
  const queue = new ScanQueue(() => {}, String);
  const done: string[] = [];
  const open = (isReady: boolean) =>
    queue.receive({
      isInDialog: false,
      isReady,
      recognises: () => true,
      take: async ({ text }) => done.push(text) > 0,
    });
  const stopLoading = open(false);
  queue.addText('1001');
  await Promise.resolve();
  expect(queue.isBusy).toBe(true);

  const sent = new Promise<void>((resolve) => queue.inTurn(resolve)).then(() => done.push('sent'));
  stopLoading();
  open(true);
  await sent;
  expect(done).toEqual(['1001', 'sent']);
});
