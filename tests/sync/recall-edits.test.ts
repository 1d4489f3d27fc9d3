import { expect } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { editRecall, recallBatch, withdrawRecall } from '#shared-types/recalls/commands.ts';
import type { RecallWords } from '#shared-types/recalls/recall.ts';
import { aRecall } from '#tests/support/inputs.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { inEitherOrder, type TwoTablets } from './two-tablets.ts';

async function recallX(shop: TwoTablets) {
  const recall = aRecall(shop.x.batch);
  await shop.a.run(recallBatch, recall);
  await shop.sync();
  return recall;
}

async function reword(tablet: TestTablet, { id }: { id: string }, publicNotice: string) {
  await tablet.run(editRecall, editOf<RecallWords>((await tablet.get('recalls', id))!, { publicNotice }));
}

inEitherOrder(
  'of two notices written apart, customers read one, and the other is under the bell',
  async (shop) => {
    const recall = await recallX(shop);
    await reword(shop.a, recall, 'Send it back.');
    await reword(shop.b, recall, 'Throw it away.');
    await shop.sync();
    expect(await shop.verdict('X')).toBe('recalled');
    const [item, ...others] = await shop.server.rows('attentionItems');
    expect(others).toEqual([]);
    for (const words of ['batch X', 'Send it back.', 'Throw it away.'])
      expect(item!.message).toContain(words);

    const shown = async () => (await shop.visitor.get('/api/batches/code/X')).body.recall.publicNotice;
    const first = await shown();
    await shop.a.run(editRecall, item!.fixes[0]!.steps[0]!.input as never);
    await shop.sync();
    expect(new Set([first, await shown()])).toEqual(new Set(['Send it back.', 'Throw it away.']));
  },
);

inEitherOrder('an edit that crossed a withdrawal does not bring the recall back', async (shop) => {
  const recall = await recallX(shop);
  await reword(shop.a, recall, 'Send it back.');
  await shop.b.run(withdrawRecall, { id: recall.id });
  await shop.sync();
  expect(await shop.verdict('X')).toBe('verified');
});
