import { expect, test } from 'vitest';
import type { Verdict } from '../batches/verdict.ts';
import { unsavedPeptide } from '../peptides/peptide.ts';
import { addDays } from '../values/calendar-date.ts';
import { hasNoStock, stockByProduct } from './product-stock.ts';
import { toReorder, type Packed } from './reorder.ts';

const TODAY = '2026-06-15';
const PEPTIDES = ['A', 'B'].map((name) => unsavedPeptide({ name, dose: 5, doseUnit: 'mg' }, name));

function lot(
  available: number,
  verdict: Verdict = 'verified',
  { of = 'A', expiresIn = 500, age = 200 } = {},
) {
  const id = `${of} ${verdict} ${expiresIn}`;
  const batch = { id, peptideId: of, expiryDate: addDays(TODAY, expiresIn), createdAt: addDays(TODAY, -age) };
  return { batch, codeKey: id, verdict, available };
}
type Lot = ReturnType<typeof lot>;

function packed({ batch }: Lot, quantity: number, daysAgo = 1, more = {}): Packed {
  return {
    batchId: batch.id,
    quantity,
    packedOn: addDays(TODAY, -daysAgo),
    restocked: 0,
    isHistoric: false,
    ...more,
  };
}

function daysLeft(lots: Lot[], packing: Packed[], items: Parameters<typeof stockByProduct>[1] = []) {
  return toReorder(PEPTIDES, stockByProduct(lots, items), packing, TODAY).map(
    (each) => `${each.peptide.name} ${each.daysLeft}`,
  );
}

test('a product is reordered when its stock would not last 30 days, the first to run out first', () => {
  const [a, b] = [lot(48), lot(0, 'verified', { of: 'B' })];
  expect(daysLeft([a, b], [packed(a, 49), packed(b, 1)])).toEqual(['B 0', 'A 29']);
  expect(daysLeft([{ ...a, available: 49 }], [packed(a, 49)])).toEqual([]);
});

test('vials at the lab count, and unfit or overdrawn batches count for nothing', () => {
  const selling = lot(5);
  const unfit = (['recalled', 'rejected', 'expired', 'failed_test'] as const).map((verdict) =>
    lot(99, verdict),
  );
  const overdrawn = lot(-4, 'verified', { expiresIn: 90 });
  const lots = [selling, overdrawn, ...unfit, lot(10, 'unreleased')];
  expect(stockByProduct(lots, [])('A')).toMatchObject({ forSale: 5, atLab: 10 });
  expect(daysLeft(lots, [packed(selling, 30)])).toEqual(['A 15']);
  expect(daysLeft([selling, lot(25, 'unreleased')], [packed(selling, 30)])).toEqual([]);
  expect(hasNoStock(stockByProduct(unfit, [])('A'))).toBe(true);
});

test('what was packed from a batch that has since been recalled still sets the pace', () => {
  const recalled = lot(80, 'recalled');
  expect(daysLeft([recalled], [packed(recalled, 20)])).toEqual(['A 0']);
});

test('vials last only until they expire', () => {
  const old = lot(500, 'verified', { expiresIn: 4 });
  expect(daysLeft([lot(10), old], [packed(old, 30)])).toEqual(['A 15']);
});

test('the pace leaves out older packing, past orders from a file and vials that came back to the shelf', () => {
  const a = lot(10);
  const noPace = [
    packed(a, 99, 30),
    packed(a, 99, 0, { isHistoric: true }),
    packed(a, 9, 2, { restocked: 9 }),
  ];
  expect(daysLeft([a], noPace)).toEqual([]);
  expect(daysLeft([a], [...noPace, packed(a, 30, 29)])).toEqual(['A 10']);
});

test("a new product's pace is taken over its own days, and never fewer than a week", () => {
  const [tenDays, oneDay] = [lot(40, 'verified', { age: 9 }), lot(40, 'verified', { age: 0 })];
  expect(daysLeft([tenDays], [packed(tenDays, 20)])).toEqual(['A 20']);
  expect(daysLeft([oneDay], [packed(oneDay, 14, 0)])).toEqual(['A 20']);
});

test('a product that was never packed is not reordered, but is known to have no stock', () => {
  expect(daysLeft([lot(0)], [])).toEqual([]);
  expect(hasNoStock(stockByProduct([lot(0)], [])('A'))).toBe(true);
  expect(hasNoStock(stockByProduct([lot(3)], [])('B'))).toBe(true);
});

test('an inventory item that names no batch is stock, and one that does is counted once', () => {
  const a = lot(5);
  const items = [a.codeKey, ''].map((batchKey) => ({ peptideId: 'A', batchKey, stockLevel: 5 }));
  expect(stockByProduct([a], items)('A')).toMatchObject({ forSale: 5, unbatched: 5 });
  expect(daysLeft([a], [packed(a, 30)], items)).toEqual(['A 10']);
});
