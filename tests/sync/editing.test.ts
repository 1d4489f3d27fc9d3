import { expect, test } from 'vitest';
import type { BatchFields } from '#shared-types/batches/batch-fields.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { deleteBatch } from '#shared-types/batches/delete-batch.ts';
import { editBatch } from '#shared-types/batches/edit-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { aBatch, aPeptide } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

async function shopWithBatch(fields = {}) {
  const shop = await startShop({ tablets: 2 });
  const peptide = aPeptide();
  const batch = aBatch(peptide, fields);
  await shop.server.run(createPeptide, peptide);
  await shop.server.run(createBatch, batch);
  await shop.syncAll();
  const edit = async (tablet: TestTablet, changes: Partial<BatchFields>) =>
    tablet.run(editBatch, editOf<BatchFields>((await tablet.get('batches', batch.id))!, changes), {
      force: true,
    });
  return { ...shop, batch, edit, copies: [shop.server, ...shop.tablets] };
}

test('rule 4: edits of different fields merge', async () => {
  const {
    tablets: [a, b],
    batch,
    edit,
    syncAll,
    copies,
  } = await shopWithBatch();
  await edit(a, { sellerName: 'Harbor Labs' });
  await edit(b, { quantity: 80 });
  await syncAll();

  for (const copy of copies) {
    expect(await copy.get('batches', batch.id)).toMatchObject({ sellerName: 'Harbor Labs', quantity: 80 });
    expect(await copy.rows('attentionItems')).toEqual([]);
  }
});

test('rule 4: on one field the first value stays, and the bell offers the other', async () => {
  const {
    tablets: [a, b],
    server,
    batch,
    edit,
    syncAll,
  } = await shopWithBatch();
  await edit(a, { purity: { result: '99.1%', pass: true } });
  await edit(b, { purity: { result: '98.7%', pass: true } });
  await syncAll();
  expect((await server.get('batches', batch.id))?.purity.result).toBe('99.1%');

  const [item] = await a.rows('attentionItems');
  for (const { name, input } of item!.fixes[0]!.steps) await a.run(COMMANDS.get(name)!, input);
  await syncAll();
  expect((await server.get('batches', batch.id))?.purity).toEqual({ result: '98.7%', pass: true });
});

const FAILED = { result: '82%', pass: false };
const crossings: [string, Partial<BatchFields>, Partial<BatchFields>, Partial<BatchFields>][] = [
  ['the worse status stays', { status: 'approved' }, { status: 'rejected' }, { status: 'rejected' }],
  [
    'the earlier expiry stays',
    { expiryDate: '2029-01-01' },
    { expiryDate: '2027-01-01' },
    { expiryDate: '2027-01-01' },
  ],
  ['a failed test stays', { purity: { result: '99%', pass: true } }, { purity: FAILED }, { purity: FAILED }],
  [
    'dates that clash keep the earlier expiry',
    { manufactureDate: '2027-06-01' },
    { expiryDate: '2027-01-01' },
    { expiryDate: '2027-01-01' },
  ],
];

test.each(
  crossings.flatMap(([name, one, other, result]) => [
    [`${name}, one way`, one, other, result] as const,
    [`${name}, the other way`, other, one, result] as const,
  ]),
)('rule 4: %s', async (_, first, second, result) => {
  const {
    tablets: [a, b],
    batch,
    edit,
    syncAll,
    copies,
  } = await shopWithBatch({ status: 'pending' });
  await edit(a, first);
  await edit(b, second);
  await syncAll();

  for (const copy of copies) {
    expect(await copy.get('batches', batch.id)).toMatchObject(result);
    expect(await copy.rows('attentionItems')).toMatchObject([{ kind: 'conflict' }]);
  }
});

test('rule 7: an edit that meets a tombstone is kept under the bell, with Restore', async () => {
  const {
    tablets: [a, b],
    server,
    batch,
    edit,
    syncAll,
  } = await shopWithBatch();
  await a.run(deleteBatch, { id: batch.id });
  await edit(b, { sellerName: 'Harbor Labs' });
  await syncAll();
  expect(await b.rows('batches')).toEqual([]);

  const [item] = await a.rows('attentionItems');
  expect(item?.fixes[0]?.label).toBe('Restore');
  for (const { name, input } of item!.fixes[0]!.steps) await a.run(COMMANDS.get(name)!, input);
  await syncAll();
  expect(await server.rows('batches')).toMatchObject([{ sellerName: 'Harbor Labs' }]);
});
