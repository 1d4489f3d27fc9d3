import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byNameAndDose, productName, type Peptide } from '../peptides/peptide.ts';
import { matcherOf, searchTextOf } from './matcher.ts';

const finds = (typed: string, ...fields: string[]) => matcherOf(typed)(searchTextOf(...fields));

test.each([
  ['bpc157', 'BPC-157 10mg'],
  ['BPC 10mg', 'BPC-157 10mg'],
  ['10 MG  bpc 157', 'BPC-157 10mg'],
  ['bpc15710mg', 'BPC-157 10mg'],
  ['BPC\u2011157', 'BPC 157'],
  ['bpc - 157', 'BPC\u2013157'],
  ['ＢＰＣ１５７', 'BPC-157'],
  ['10mg', 'Semax 10 mg'],
  ['5mg', 'TB-500 5mg'],
  ['2,5mg', 'Semax 2.5mg'],
  ['5,000 iu', 'HCG 5000IU'],
  ['5000iu', 'HCG 5,000 IU'],
  ['thymosin alpha 1', 'Thymosin α1'],
  ['alvarez', 'Álvarez'],
  ['ÁLVAREZ', 'Alvarez'],
  ['alvarez', 'A\u0301lvarez'],
  ['lukasz soren strasse', 'Łukasz Søren Straße'],
  ['isik', 'İşık'],
  ["o'brien", 'O’Brien'],
  ['obrien', "O'Brien"],
  ['Example, Ann', 'Ann Example'],
  ['ann.example@', 'ann.example@example.com'],
  ['lot77a', 'LOT\u200b77\u00adA'],
  ['\ufeffLOT77A\u200e', 'LOT77A'],
  ['lot\u00a077a', 'LOT_77/A'],
  ['260115', '26-0115'],
  ['260115', '26 0115'],
  ['Order #1001', '#1001'],
  ['order no. 1001', '#1001'],
  ['# 1001', '#1001'],
  ['ОЛЬГА', 'Ольга'],
  ['胸腺', '胸腺肽'],
  ['%', '99%'],
  ['', 'anything'],
])('“%s” finds “%s”', (typed, text) => {
  expect(finds(typed, text)).toBe(true);
});

test.each([
  ['bpc 5mg', 'BPC-157 15mg'],
  ['5mg', 'Semax 2.5mg'],
  ['25mg', 'Semax 2.5mg'],
  ['2.5mg', 'Semax 25mg'],
  ['glp 15mg', 'GLP-1 5mg'],
  ['5710', 'BPC-157 10mg'],
  ['bpc semax', 'BPC-157 10mg'],
  ['#10', '#2010'],
  ['BATCH-001', 'LOT-001'],
  ['.*', 'BPC-157'],
  ['%', 'BPC-157'],
])('“%s” does not find “%s”', (typed, text) => {
  expect(finds(typed, text)).toBe(false);
});

test('words may come from different fields, but one word never spans two', () => {
  expect(finds('northfield bpc', 'BPC-157 10mg', 'Northfield Synthesis')).toBe(true);
  expect(finds('mgnorth', 'BPC-157 10mg', 'Northfield Synthesis')).toBe(false);
});

test('any text finds itself', () => {
  const pieces = ['1', '25', '.', ',', ' ', '-', '#', '(', '+', ':', 'mg', 'a', 'order'];
  const tricky = fc.string({ unit: fc.constantFrom(...pieces) });
  const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.string({ unit: 'binary' }), tricky);
  fc.assert(
    fc.property(text, (each) => finds(each, each)),
    { seed: 1, numRuns: 5000 },
  );
});

test('products sort by the numbers in their names, then by the size of their doses', () => {
  const sorted = [
    ['Élan', 5, 'mg'],
    ['fragment 2', 500, 'mcg'],
    ['fragment 2', 2.25, 'mg'],
    ['fragment 2', 2.5, 'mg'],
    ['Fragment 10', 1, 'mg'],
  ].map(([name, dose, doseUnit]) => ({ name, dose, doseUnit }) as Peptide);
  expect(sorted.toReversed().sort(byNameAndDose).map(productName)).toEqual(sorted.map(productName));
});
