import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isInShare, MAX_SHARES, shareOf } from './shares.ts';

const counts = fc.integer({ min: 1, max: MAX_SHARES });

test('every order is in exactly one share', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER }), counts, (id, count) => {
      const numbers = Array.from({ length: count }, (_, index) => index + 1);
      expect(numbers.filter((number) => isInShare({ id }, { number, count }))).toHaveLength(1);
    }),
    { seed: 15 },
  );
});

test.each([1, 2, 3, 4, 6, 10])("ids that go up by %i divide a day's 60 orders evenly", (step) => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 10_000_000 }), counts, (first, count) => {
      const shares = Array.from({ length: 60 }, (_, index) => shareOf({ id: first + index * step }, count));
      for (let number = 1; number <= count; number++)
        expect(Math.abs(shares.filter((each) => each === number).length - 60 / count)).toBeLessThanOrEqual(4);
    }),
    { seed: 15 },
  );
});
