import fc from 'fast-check';
import { expect, test } from 'vitest';
import { centsToDecimal } from './money.ts';
import { decimalText } from './numbers.ts';
import { asCents, asDecimal, asWhole } from './typed-number.ts';

test('a count is read as it is meant, and anything else is no number', () => {
  const counts = {
    ' 50 ': 50,
    '1,200': 1200,
    '1.200': 1200,
    '1 000': 1000,
    '12 vials': 12,
    '５０': 50,
    '\u200e50': 50,
  };
  for (const [typed, count] of Object.entries(counts)) expect(asWhole(typed), typed).toBe(count);
  for (const typed of ['50-2', '50+2', '5 0', '0x10', '5o', '2 kits', '1,2,3', '-', '', 'Infinity'])
    expect(asWhole(typed), typed).toBeNaN();
  expect(() => asWhole('5.000')).toThrow('“5.000” could mean 5000 or 5');
});

test('an amount takes either decimal mark, and says when it could be two amounts', () => {
  const amounts = {
    '12,50': 1250,
    '12.5': 1250,
    '$12.50': 1250,
    '1,299.99': 129999,
    '1.299,99': 129999,
    '$1,200': 120000,
    '.5': 50,
  };
  for (const [typed, cents] of Object.entries(amounts)) expect(asCents(typed), typed).toBe(cents);
  for (const typed of ['12.50.1', '12-50', '0.125', '12 each', '12k'])
    expect(asCents(typed), typed).toBeNaN();
  expect(() => asCents('1,200')).toThrow('“1,200” could mean 1200 or 1.2. Write 1200, or 1.20');
});

test('a measure may carry its own unit, and no other', () => {
  expect([asDecimal('2,5', 'mg'), asDecimal('5000 iu', 'IU'), asDecimal('0.125mg', 'mg')]).toEqual([
    2.5, 5000, 0.125,
  ]);
  expect(() => asDecimal('500 mcg', 'mg')).toThrow('“500 mcg” is not a number of mg');
  expect(() => asDecimal('1.125', 'mg')).toThrow('Write 1125, or 1.1250');
});

test('whatever a field shows reads back as itself', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1_000_000 }), (count) => {
      expect(asWhole(String(count))).toBe(count);
      expect(asCents(centsToDecimal(count))).toBe(count);
      expect(asDecimal(decimalText(count / 1000), 'mg')).toBe(count / 1000);
    }),
  );
});
