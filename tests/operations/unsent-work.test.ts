import { expect, test } from 'vitest';
import { exportUnsentWork, importUnsentWork, readUnsentWork } from '#pwa/sync/unsent-work.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { aBatch, anOrder, aPeptide } from '#tests/support/inputs.ts';
import { aPickedPdf } from '#tests/support/picked-file.ts';
import { startShop } from '#tests/support/shop.ts';

/** A tablet that has signed out, with three commands and a file unsent. */
async function strandedWork() {
  const shop = await startShop({ tablets: 2 });
  const [stranded, rescuer] = shop.tablets;
  const [peptide, coa] = [aPeptide(), await aPickedPdf()];
  const batch = aBatch(peptide, { coaFile: coa.hash });
  await stranded.run(createPeptide, peptide);
  await stranded.run(createBatch, batch, { files: [coa] });
  await stranded.run(recordOrder, anOrder([{ id: batch.id, take: 3 }]));
  await stranded.signOut();
  return { ...shop, stranded, rescuer, batch, coa, text: await exportUnsentWork(stranded.db) };
}

test.for(['rescuer', 'stranded'] as const)(
  'loaded work counts once when both tablets sync, the %s one first',
  async (first) => {
    const shop = await strandedWork();
    const { stranded, rescuer, server, batch, coa } = shop;
    const work = readUnsentWork(shop.text);

    expect(await importUnsentWork(rescuer.db, work)).toEqual({ commands: 3, files: 1 });
    expect(await importUnsentWork(rescuer.db, work)).toEqual({ commands: 0, files: 0 });
    expect(await rescuer.get('batches', batch.id)).toMatchObject({ packedQuantity: 3 });

    await stranded.signIn(PASSWORD);
    await shop[first].syncFully();
    expect((await shop.visitor.get(`/files/${coa.hash}`)).status).toBe(200);
    await shop.syncAll();

    for (const copy of [server, stranded, rescuer]) {
      expect(await copy.rows('batches')).toMatchObject([{ packedQuantity: 3 }]);
      expect(await copy.rows('attentionItems')).toEqual([]);
    }
    for (const { view } of [stranded, rescuer])
      expect(view.state.value).toMatchObject({ outbox: [], uploads: [] });
    expect(await importUnsentWork(rescuer.db, work)).toEqual({ commands: 0, files: 0 });
  },
);

test('a cut, altered, foreign or newer file is refused', async () => {
  const { text } = await strandedWork();
  for (const bad of ['', '[]', text.slice(0, -1), text.replace('"quantity":3', '"quantity":8')])
    expect(() => readUnsentWork(bad)).toThrow('not a file of unsent work, or it is damaged');
  expect(() => readUnsentWork(text.replace('"formatVersion":2', '"formatVersion":3'))).toThrow(
    'newer release',
  );
});
