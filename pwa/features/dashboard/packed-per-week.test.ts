import { expect, test } from 'vitest';
import { packedPerWeek } from './packed-per-week.ts';

test('weeks run from Monday to Sunday, and packing outside them is left out', () => {
  const packings = Object.entries({
    '2026-12-20': 1000,
    '2026-12-21': 1,
    '2026-12-27': 2,
    '2027-01-04': 4,
    '2027-01-10': 8,
    '2027-01-11': 2000,
  }).map(([packedOn, quantity]) => ({ packedOn, quantity }));

  for (const today of ['2027-01-04', '2027-01-10']) {
    expect(packedPerWeek(packings, today, 3)).toEqual([
      { monday: '2026-12-21', vials: 3 },
      { monday: '2026-12-28', vials: 0 },
      { monday: '2027-01-04', vials: 12 },
    ]);
  }
});
