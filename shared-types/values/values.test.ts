import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays, dateIn, daysBetween, formatDate, isCalendarDate } from './calendar-date.ts';
import { centsToDecimal, formatMoney, parseCents } from './money.ts';

test.each([
  ['2028-02-29', true],
  ['2027-02-29', false],
  ['2027-13-01', false],
  ['0000-01-01', false],
  ['2027-3-1', false],
  ['2027-03-01T00:00', false],
])('%s is a calendar date: %s', (text, expected) => {
  expect(isCalendarDate(text)).toBe(expected);
});

test('one instant is different days in Honolulu and Auckland, and one date reads the same in both', () => {
  expect(dateIn('Pacific/Honolulu', '2027-03-01T05:00:00Z')).toBe('2027-02-28');
  expect(dateIn('Pacific/Auckland', '2027-03-01T12:00:00Z')).toBe('2027-03-02');
  expect(formatDate('2027-03-01')).toBe('03/01/2027');
});

test('days are counted across a clock change and a leap day', () => {
  expect(addDays('2028-02-28', 30)).toBe('2028-03-29');
  expect(daysBetween('2028-02-28', '2028-03-29')).toBe(30);
});

test.each([
  ['19.99', 1999],
  ['1.1', 110],
  ['.5', 50],
  ['7', 700],
  ['2.500', 250],
  ['1.005', Number.NaN],
  ['1e3', Number.NaN],
  ['', Number.NaN],
  ['.', Number.NaN],
])('"%s" is %d cents', (amount, cents) => {
  expect(parseCents(amount)).toBe(cents);
});

test('any amount survives being written and read', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 1e10 }), (cents) => parseCents(centsToDecimal(cents)) === cents),
    { seed: 1 },
  );
  expect(formatMoney(123450)).toBe('$1,234.50');
});
