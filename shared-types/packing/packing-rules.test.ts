import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Verdict } from '../batches/verdict.ts';
import type { Peptide } from '../peptides/peptide.ts';
import { matcherFor } from '../product-matching/line-contents.ts';
import { FREE_WATER_LINE_ID, type Allocation } from './allocation.ts';
import { progressOf } from './order-progress.ts';
import { isDueForPacking } from './packing-status.ts';
import { totalsAfter, totalsReplacing } from './packing-totals.ts';
import { pickListOf } from './pick-list.ts';
import { scanTargetOf } from './scan-target.ts';
import { certainPicks, suggestBatches, type Stock } from './suggest-batches.ts';

const peptide = (id: string, name: string, dose: number, doseUnit = 'mg') =>
  ({ id, name, dose, doseUnit, prefix: 'X' }) as Peptide;
const bpc5 = peptide('bpc5', 'BPC-157', 5);
const bpc15 = peptide('bpc15', 'BPC-157', 15);
const tb5 = peptide('tb5', 'TB-500', 5);
const water = peptide('water', 'Bacteriostatic Water', 10, 'mL');

/** Lines count from 1. A batch's id is its peptide's, a slash, and anything. */
function order(lines: [name: string, quantity: number][], packed: [string, number | null, number][] = []) {
  return progressOf(
    {
      lines: lines.map(([name, quantity], index) => ({
        id: index + 1,
        name,
        quantity,
        sku: '',
        attributes: [],
      })),
    },
    packed.map(
      ([batchId, lineId, quantity], index) =>
        ({ id: `a${index}`, createdAt: '', batchId, lineId, quantity }) as Allocation,
    ),
    matcherFor([bpc5, bpc15, tb5, water], []),
    (batchId) => batchId.split('/')[0],
  );
}

function shelf(...batches: [id: string, available: number, expiryDate: string, verdict?: Verdict][]) {
  const stock = batches.map(([id, available, expiryDate, verdict = 'verified']): Stock => ({
    batch: { id, batchCode: id, expiryDate, manufactureDate: '2026-01-01' },
    available,
    isExpiringSoon: expiryDate < '2027',
    verdict,
  }));
  return (peptideId: string) => stock.filter(({ batch }) => batch.id.startsWith(`${peptideId}/`));
}

describe('suggestions', () => {
  const stockOf = shelf(
    ['bpc5/late', 14, '2029-01-01'],
    ['bpc5/early', 2, '2027-01-01'],
    ['bpc5/middle', 3, '2028-01-01'],
    ['bpc15/only', 9, '2029-01-01'],
  );
  function advice(progress: ReturnType<typeof order>, from = stockOf) {
    const suggestions = suggestBatches(progress, from);
    return progress.lines.map(({ key }) => {
      const { picks = [], shortBy = 0 } = suggestions.get(key) ?? {};
      return [...picks.map(({ entry, vials }) => `${vials} ${entry.batch.id}`), shortBy];
    });
  }

  test('batches of 2, 3 and 14 fill a line of 5 with 2 + 3, and leave a line of 30 short by 11', () => {
    expect(advice(order([['BPC-157 5mg', 5]]))).toEqual([['2 bpc5/early', '3 bpc5/middle', 0]]);
    expect(advice(order([['BPC-157 5mg', 30]]))).toEqual([
      ['2 bpc5/early', '3 bpc5/middle', '14 bpc5/late', 11],
    ]);
  });

  test('a line of 15 mg is offered only 15 mg', () => {
    const options = suggestBatches(order([['BPC-157 15mg', 1]]), stockOf).get('1.0')?.options;
    expect(options?.map(({ batch }) => batch.id)).toEqual(['bpc15/only']);
  });

  test('unfit and empty batches are never offered, and unreleased ones come last', () => {
    const mixed = shelf(
      ...(['recalled', 'rejected', 'expired', 'unreleased'] as const).map(
        (verdict): Parameters<typeof shelf>[0] => [`tb5/${verdict}`, 5, '2027-01-01', verdict],
      ),
      ['tb5/oversold', -1, '2027-01-01'],
      ['tb5/good', 1, '2030-01-01'],
    );
    expect(advice(order([['TB-500 5mg', 9]]), mixed)).toEqual([['1 tb5/good', '5 tb5/unreleased', 3]]);
  });

  test('a batch that expires soon is taken only once the other released ones run out', () => {
    const mixed = shelf(
      ['tb5/soon', 5, '2026-07-01'],
      ['tb5/waiting', 5, '2028-01-01', 'unreleased'],
      ['tb5/fresh', 2, '2030-01-01'],
    );
    expect(advice(order([['TB-500 5mg', 8]]), mixed)).toEqual([
      ['2 tb5/fresh', '5 tb5/soon', '1 tb5/waiting', 0],
    ]);
  });

  test('a pick list sums by batch, follows the shelves, and says what it cannot cover', () => {
    const shelves = {
      'bpc5/early': 'Shelf 10',
      'bpc5/middle': '',
      'bpc5/late': 'Shelf 1',
      'bpc15/only': 'Shelf 9',
    };
    const stock = ['bpc5', 'bpc15']
      .flatMap(stockOf)
      .map((each) => ({ ...each, product: '', shelf: shelves[each.batch.id] }));
    const { picks, gaps } = pickListOf(
      [
        {
          orderNumber: '1',
          progress: order(
            [
              ['BPC-157 5mg', 3],
              ['BPC-157 15mg', 6],
            ],
            [['bpc15/only', 2, 1]],
          ),
        },
        {
          orderNumber: '2',
          progress: order([
            ['BPC-157 5mg', 1],
            ['BPC-157 15mg', 6],
            ['BPC-157 5mg Premium', 1],
          ]),
        },
      ],
      (peptideId) => stock.filter(({ batch }) => batch.id.startsWith(`${peptideId}/`)),
    );
    expect(picks.map(({ entry, vials }) => `${vials} ${entry.batch.id}`)).toEqual([
      '9 bpc15/only',
      '2 bpc5/early',
      '2 bpc5/middle',
    ]);
    expect(gaps).toEqual([
      { orderNumber: '2', name: 'BPC-157 15mg', vials: 2, cause: 'short' },
      { orderNumber: '2', name: 'BPC-157 5mg Premium', vials: 1, cause: 'unconfirmed' },
    ]);
  });

  test('only certain lines are filled unasked, and they choose first', () => {
    const progress = order([
      ['BPC-157 5mg Premium', 2],
      ['BPC-157 & TB-500 Blend 5mg/5mg', 1],
      ['BPC-157 5mg', 2],
    ]);
    expect(certainPicks(progress, stockOf)).toEqual([{ batchId: 'bpc5/early', lineId: 3, vials: 2 }]);
    expect(advice(progress)[0]).toEqual(['2 bpc5/middle', 0]);
  });

  test('however many lines want a product, no vial is promised twice or left unused', () => {
    const counts = fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 5 });
    const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
    fc.assert(
      fc.property(counts, counts, (wanted, held) => {
        const picks = certainPicks(
          order(wanted.map((quantity) => ['TB-500 5mg', quantity])),
          shelf(
            ...held.map((count, index): [string, number, string] => [`tb5/${index}`, count, '2027-01-01']),
          ),
        );
        expect(sum(picks.map(({ vials }) => vials))).toBe(Math.min(sum(wanted), sum(held)));
        for (const [index, count] of held.entries()) {
          const taken = picks.filter(({ batchId }) => batchId === `tb5/${index}`);
          expect(sum(taken.map(({ vials }) => vials))).toBeLessThanOrEqual(count);
        }
      }),
      { seed: 4 },
    );
  });
});

describe('where a scan lands', () => {
  test('on the first line for its product that has room, and then nowhere', () => {
    const lines: [string, number][] = [
      ['BPC-157 5mg', 1],
      ['TB-500 5mg', 1],
      ['BPC-157 5mg', 1],
    ];
    expect(scanTargetOf(order(lines), tb5)).toEqual({ kind: 'line', lineId: 2 });
    expect(scanTargetOf(order(lines, [['bpc5/a', 1, 1]]), bpc5)).toEqual({ kind: 'line', lineId: 3 });
    expect(scanTargetOf(order(lines, [['tb5/a', 2, 1]]), tb5)).toEqual({ kind: 'full', lineId: 2 });
  });

  test('another dose, part of a blend, or another product is wrong', () => {
    expect(
      scanTargetOf(
        order([
          ['BPC-157 15mg', 1],
          ['Mystery', 1],
        ]),
        bpc5,
      ),
    ).toEqual({ kind: 'wrong', lineId: 1 });
    expect(scanTargetOf(order([['BPC-157 & TB-500 Blend 5mg/5mg', 1]]), bpc5)).toEqual({
      kind: 'wrong',
      lineId: 1,
    });
    expect(
      scanTargetOf(
        order([
          ['BPC-157 5mg', 1],
          ['Mystery 20mg', 1],
        ]),
        tb5,
      ),
    ).toEqual({ kind: 'wrong', lineId: null });
  });

  test('a line in doubt is put to the packer', () => {
    for (const name of ['TB-500', 'Thymosin Beta-4 5mg'])
      expect(scanTargetOf(order([[name, 1]]), tb5)).toMatchObject({
        kind: 'confirm',
        lines: [{ line: { name } }],
      });
  });

  test('one vial of water goes in free, unless the order wants another size', () => {
    const lineId = FREE_WATER_LINE_ID;
    expect(scanTargetOf(order([['TB-500 5mg', 1]]), water)).toEqual({ kind: 'free-water', lineId });
    expect(scanTargetOf(order([], [['water/a', lineId, 1]]), water)).toEqual({ kind: 'full', lineId });
    expect(scanTargetOf(order([['Bac Water 30ml', 1]]), water)).toEqual({ kind: 'wrong', lineId: 1 });
  });
});

describe('totals', () => {
  const target = { batchId: 'bpc5/a', lineId: 2 };
  const twoLines: [string, number][] = [
    ['BPC-157 5mg', 2],
    ['BPC-157 5mg', 3],
  ];

  test('an entry by hand counts for the line that it fits, and stays there when another line gets its batch', () => {
    const progress = order(twoLines, [['bpc5/a', null, 3]]);
    expect(progress.lines.map(({ packed }) => packed)).toEqual([0, 3]);
    expect(totalsAfter(progress, [{ batchId: 'bpc5/a', lineId: 1, vials: 1 }])).toEqual([
      { batchId: 'bpc5/a', lineId: 2, quantity: 3, base: 3 },
      { batchId: 'bpc5/a', lineId: 1, quantity: 1, base: 0 },
    ]);
    expect(totalsReplacing(progress, target)).toEqual([{ ...target, quantity: 0, base: 3 }]);
  });

  test('an edit sets the same batch, or adds to one that the line already has', () => {
    const progress = order(twoLines, [
      ['bpc5/a', 2, 1],
      ['bpc5/b', 2, 2],
    ]);
    expect(totalsReplacing(progress, target, { batchId: 'bpc5/a', lineId: 2, vials: 4 })).toEqual([
      { batchId: 'bpc5/a', lineId: 2, quantity: 4, base: 1 },
    ]);
    expect(totalsReplacing(progress, target, { batchId: 'bpc5/b', lineId: 2, vials: 1 })).toEqual([
      { batchId: 'bpc5/a', lineId: 2, quantity: 0, base: 1 },
      { batchId: 'bpc5/b', lineId: 2, quantity: 3, base: 2 },
    ]);
  });

  test('vials for a line that has gone are kept as an extra, and fill no other', () => {
    const progress = order(twoLines, [['bpc5/a', 77, 2]]);
    expect(progress).toMatchObject({ missing: 5, extras: [{ lineId: 77 }] });
  });
});

test("paid orders are due, in the store's own statuses too, until they count as completed", () => {
  const statuses = ['processing', 'awaiting-pick', 'posted', 'completed', 'on-hold', 'cancelled', 'trash'];
  expect(statuses.filter((status) => isDueForPacking(status, ['posted']))).toEqual([
    'processing',
    'awaiting-pick',
  ]);
});
