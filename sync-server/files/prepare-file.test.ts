import { setImmediate as nextTurn } from 'node:timers/promises';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { prepareFile } from './prepare-file.ts';

test('pictures that arrive together are unpacked one at a time, and none is kept unpacked', async () => {
  const picture = await sharp({ create: { width: 1500, height: 1500, channels: 3, background: '#7694e6' } })
    .jpeg({ progressive: true })
    .toBuffer();
  const uploads = [picture, picture.subarray(0, 200), picture, picture, picture];

  const work = { isDone: false, mostAtOnce: 0 };
  const outcomes = Promise.allSettled(uploads.map((bytes) => prepareFile(bytes, FILE_RULES.picture)));
  void outcomes.then(() => (work.isDone = true));
  while (!work.isDone) {
    work.mostAtOnce = Math.max(work.mostAtOnce, sharp.counters().process);
    await nextTurn();
  }

  expect((await outcomes).map(({ status }) => status === 'fulfilled')).toEqual([
    true,
    false,
    true,
    true,
    true,
  ]);
  expect(work.mostAtOnce).toBe(1);
  expect(sharp.cache().items.current).toBe(0);
});
