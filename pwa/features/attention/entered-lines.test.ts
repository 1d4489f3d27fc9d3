import { expect, test } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { NO_ROWS } from '#shared-types/commands/row-source.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, anOrder, aPeptide } from '#tests/support/inputs.ts';
import { enteredLines, type EnteredLine } from './entered-lines.ts';

const peptide = aPeptide();
const batch = aBatch(peptide, { batchCode: 'LOT-1' });

async function read(input: unknown) {
  const rows = new Overlay(NO_ROWS);
  for (const [command, given] of [
    [createPeptide, peptide],
    [createBatch, batch],
  ] as const) {
    const envelope = { id: newId(), name: command.name, at: new Date().toISOString(), input: given };
    for (const change of (await plan(rows, command, envelope, 'sync')).changes) rows.put(change);
  }
  const textOf = ({ label, value }: EnteredLine): string =>
    `${label}: ${typeof value === 'string' ? value : `(${value.map(textOf).join(', ')})`}`;
  return (await enteredLines(rows, input)).map(textOf);
}

test('an order reads as its fields, with batches by their codes and nothing that only sync needs', async () => {
  const order = anOrder(
    [
      { id: batch.id, take: 2 },
      { id: newId(), take: 1 },
    ],
    { orderNumber: '77', customerName: '', staffNote: 'Fragile' },
  );
  expect(await read(JSON.parse(JSON.stringify(order)))).toEqual([
    'Order number: 77',
    'Order date: 06/15/2026',
    'Packed on: 06/15/2026',
    'Batches: (1: (Batch: LOT-1, Quantity: 2), 2: (Batch: Not on this device, Quantity: 1))',
    'Staff note: Fragile',
  ]);
});

test('an edit names its record, and shows money, results and emptied fields', async () => {
  const changes = { priceCents: 950, purity: { result: '81%', pass: false }, labName: '' };
  expect(await read({ id: batch.id, changes, base: { priceCents: 1 }, stamps: {} })).toEqual([
    'Batch: LOT-1',
    'Changes: (Price: $9.50, Purity: “81%” (failed), Lab name: empty)',
  ]);
});

test('input of the wrong shape is still shown', async () => {
  expect(await read('loose text')).toEqual(['Value: loose text']);
  expect(await read({ id: 7, purity: { result: 3 } })).toEqual(['Purity: (Result: 3)']);
});
