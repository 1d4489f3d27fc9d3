import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { samplesOf, sendSamples } from '#shared-types/batches/send-samples.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { stepOf } from '#shared-types/commands/steps.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { changeBatch, inEitherOrder, type TwoTablets } from './two-tablets.ts';

const peptide = aPeptide({ name: 'Semax', prefix: 'SMX010' });
const arriving = (batchCode: string, fields = {}) =>
  aBatch(peptide, { batchCode, status: 'pending', inventoryItemId: newId(), ...fields });
const receiving = (...batches: ReturnType<typeof arriving>[]) =>
  batches.map((batch) => stepOf(createBatch, batch, batch.batchCode));

async function deliver({ a, sync }: TwoTablets) {
  const batches = [arriving('P'), arriving('Q')];
  await a.run(createPeptide, peptide);
  await a.runAll(receiving(...batches));
  await sync();
  return batches;
}

async function send(tablet: TestTablet, { id }: { id: string }, fields = {}, force = false) {
  const dispatch = { vials: 1, labName: 'Alder Labs', sentOn: TODAY, ...fields };
  const input = await tablet.view.read(async (rows) =>
    samplesOf(rows, (await rows.get('batches', id))!, dispatch),
  );
  await tablet.run(sendSamples, input, { force });
}

async function levelOf(tablet: TestTablet, { id }: { id: string }) {
  return (await tablet.rows('inventoryItems')).find((item) => item.bookedForBatchId === id)?.stockLevel;
}

test('rule 2: a save of several commands stores all or none, and names the record at fault', async () => {
  const [tablet] = (await startShop({ tablets: 1 })).tablets;
  await tablet.run(createPeptide, peptide);
  const stored = async () => (await tablet.openTab().rows('batches')).length;

  await expect(tablet.runAll(receiving(arriving('P'), arriving('p')))).rejects.toThrow(
    'p: Batch code p already exists',
  );
  const manufactureDate = '2027-01-01';
  const unlikely = receiving(
    arriving('P', { manufactureDate }),
    arriving('Q', { manufactureDate, priceCents: 1250_00 }),
  );
  await expect(tablet.runAll(unlikely)).rejects.toMatchObject({
    questions: [
      'The manufacture date, 01/01/2027, is in the future.',
      'Q: The price is $1,250.00 for each vial.',
    ],
  });
  expect(await stored()).toBe(0);

  const saves = [tablet, tablet.openTab()].map((tab) => tab.runAll(unlikely, { force: true }));
  expect((await Promise.allSettled(saves)).map(({ status }) => status).sort()).toEqual([
    'fulfilled',
    'rejected',
  ]);
  expect([await stored(), await tablet.db.outbox.count()]).toEqual([2, 3]);
});

test('samples take stock and start the testing, and a retest leaves the status and the lab alone', async () => {
  const [tablet] = (await startShop({ tablets: 1 })).tablets;
  const batch = arriving('P');
  await tablet.run(createPeptide, peptide);
  await tablet.run(createBatch, batch);

  await send(tablet, batch, { vials: 2 });
  const lab = { labName: 'Alder Labs', labDispatchDate: TODAY };
  expect(await tablet.get('batches', batch.id)).toMatchObject({ status: 'testing', ...lab });
  expect(await tablet.rows('movements')).toContainEqual(
    expect.objectContaining({ delta: -2, reason: 'lab_sample', notes: 'Sent to Alder Labs on 06/15/2026' }),
  );
  await expect(send(tablet, batch)).rejects.toThrow('Samples have gone to a lab before');

  await changeBatch(tablet, batch, { purity: { result: '99.1%', pass: true } });
  for (const status of ['approved', 'rejected'] as const) {
    await changeBatch(tablet, batch, { status });
    await send(tablet, batch, { labName: 'Birch Labs', sentOn: '2026-06-01' }, true);
    expect(await tablet.get('batches', batch.id)).toMatchObject({ status, ...lab });
  }
  expect(await levelOf(tablet, batch)).toBe(96);
});

inEitherOrder('samples recorded on two tablets are booked once, and ask for a count', async (shop) => {
  const [batch] = await deliver(shop);
  await send(shop.a, batch, { vials: 1 });
  await send(shop.b, batch, { vials: 3 });
  await shop.sync();

  expect(await levelOf(shop.a, batch)).toBe(97);
  expect(await shop.a.get('batches', batch.id)).toMatchObject({ status: 'testing' });
  expect(await shop.kinds()).toEqual(['recount']);
});

inEitherOrder('samples do not undo a rejection that they had not seen', async (shop) => {
  const [batch] = await deliver(shop);
  await send(shop.a, batch);
  await changeBatch(shop.b, batch, { status: 'rejected' });
  await shop.sync();

  expect([await shop.verdict('P'), await levelOf(shop.a, batch)]).toEqual(['rejected', 99]);
  expect(await shop.kinds()).toEqual(['conflict']);
});

inEitherOrder(
  'of batches approved together, only the one that was rejected elsewhere is held',
  async (shop) => {
    const [rejected, sound] = await deliver(shop);
    const deleted = arriving('R');
    await shop.a.run(createBatch, deleted);
    await shop.sync();
    const steps = [];
    for (const { id, batchCode } of [rejected, deleted, sound]) {
      const edit = editOf<Row<'batches'>>((await shop.a.get('batches', id))!, { status: 'approved' });
      steps.push(stepOf(editBatch, edit, batchCode));
    }
    await shop.a.runAll(steps);
    await changeBatch(shop.b, rejected, { status: 'rejected' });
    await shop.b.run(deleteBatch, { id: deleted.id });
    await shop.sync();

    expect(await Promise.all(['P', 'R', 'Q'].map(shop.verdict))).toEqual(['rejected', 404, 'verified']);
    expect(await shop.kinds()).toContain('conflict');
  },
);
