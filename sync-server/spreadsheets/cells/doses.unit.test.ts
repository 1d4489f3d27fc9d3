import { expect, test } from 'vitest';
import { splitProductName } from './doses.ts';

test.each([
  ['BPC-157 - 10 MG', 'BPC-157', 10, 'mg'],
  ['TB-500 (2,5mg)', 'TB-500', 2.5, 'mg'],
  ['NAD+ 1,000mg', 'NAD+', 1000, 'mg'],
  ['HCG 5.000 iu', 'HCG', 5000, 'IU'],
  ['Semax500µg', 'Semax', 500, 'mcg'],
  ['CJC-1295 (no DAC), 5mg vial', 'CJC-1295 (no DAC)', 5, 'mg'],
  ['Selank 0.125mg\u200b', 'Selank', 0.125, 'mg'],
])('%s is %s, %d %s', (written, name, dose, doseUnit) => {
  expect(splitProductName(written)).toEqual({ name, dose, doseUnit });
});

test.each([
  'BPC-157',
  '10mg',
  'BPC-157 5mg + TB-500 5mg',
  'BPC-157/TB-500 5/5mg',
  'Blend 5+5mg',
  'Blend 5 + 5mg',
  'Selank 10 x 5mg',
  'Selank 10x5mg',
  'B12 10mg/ml',
  'NAD+ 1.000mg',
  'HCG 5 000 IU',
])('%s gives no sure dose', (written) => {
  expect(splitProductName(written)).toBeUndefined();
});
