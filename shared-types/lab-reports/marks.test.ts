import { expect, test } from 'vitest';
import { DEFAULT_SHOP_LIMITS, describeLimit, limitsFor, NO_PRODUCT_LIMITS } from './limits.ts';
import { impliedPass, markOf } from './marks.ts';

const limitsOf = (product = {}) =>
  limitsFor(DEFAULT_SHOP_LIMITS, {
    ...NO_PRODUCT_LIMITS,
    maxEndotoxin: 5,
    dose: 10,
    doseUnit: 'mg',
    ...product,
  });

function expectMarks(
  name,
  { passed = [], failed = [], unsure = [] }: Record<string, string[]>,
  product = {},
) {
  const marked = [...passed, ...failed, ...unsure].map((result) => [
    result,
    markOf(name, result, limitsOf(product)),
  ]);
  expect(marked).toEqual([
    ...passed.map((result) => [result, 'passed']),
    ...failed.map((result) => [result, 'failed']),
    ...unsure.map((result) => [result, undefined]),
  ]);
}

test('purity is marked by its worst vial', () => {
  expectMarks('purity', {
    passed: [
      '99.089%',
      '95%',
      '95.0 %',
      '99,2 %',
      '99,909%',
      '99.2',
      '>99.80% ± 0.18%',
      '≥ 98%',
      'NLT 98.0%',
      '９９％',
      '99.909%; 99.913%.',
      'Vial 1: 99.74%, Vial 2: 99.5%',
      '99.1% by HPLC at 220 nm',
      '98-99%',
      '99.1 / 98.7',
      '99.2% (impurities 0.8%)',
      '99.2% (limit 98%)',
      'BPC-157 99.1%, TB-500 98.7%',
      '99.4% (RSD 0.2%)',
      '99.2% (water 4.1%)',
      '99.5%, TFA 0.1%',
      '99.3% (peptide content 84%)',
      '99.1% (0.4% total impurities)',
      '99.1% (n=3)',
      '99.1 area%',
    ],
    failed: [
      '62%',
      '94.99%',
      '62',
      '62,5 %',
      '<95%',
      'below 90%',
      '62% (spec ≥95%)',
      '99.1%; 62%',
      '99.1%, 94%',
      '~62%',
      'Vial 1: 99.7% Vial 2: 62%',
      '90-92%',
      '62% pure',
      '99.1 / 62',
      'HPLC 62%',
      '62 (HPLC)',
      '62% vs spec 95%',
      'Purity: 62',
      '99.1; 62%',
      'Vial 1: 99; Vial 2: 62',
      '62 percent',
      'PASS 62%',
      '62.1 area% (NLT 98.0%)',
      'Spec ≥95%: 62%',
      'Spec: ≥98% Result: 62.1%',
      'Purity 62% impurity 38%',
      '62% meets spec',
      '98% spec / 91% found',
      '≥98% required: 91.2%',
      '99.1%, second specimen 81%',
    ],
    unsure: [
      '',
      'Conforms',
      '>90%',
      '94-96%',
      '0.992',
      '99.1% FAIL',
      'Not Requested',
      'see report 12',
      '99.1%; below spec: 81%',
      '99.2% (limit 90%)',
      '62% spec: 95%',
      'BPC-157 62.3, TB-500 99.1%',
      'Below spec (≥98%)',
      '991%',
    ],
  });
});

test('net content is marked by its worst vial, with a blend summed', () => {
  expectMarks('netContent', {
    passed: [
      '10.2 mg',
      '9 mg',
      '9.0mg',
      '10,2 mg',
      '9500 mcg',
      '9,500 mcg',
      '0.0101 g',
      '12.20 mg; 11.35 mg.',
      '10.2 mg/vial',
      '5.1 mg + 5.3 mg',
      'BPC-157 5.1 mg; TB-500 5.3 mg',
      'BPC-157: 4.4 mg, TB-500: 4.7 mg',
      '10.2 mg (102%)',
      '102% of label',
      'Ipamorelin 5.2 mg, CJC-1295 4.9 mg',
      'Net peptide content 10.2 mg',
      'BPC 5 mg, TB 5 mg, total 10 mg',
      '17.7 mg',
      '10.1 mg ± 0.2 mg',
      'BPC-157 5.1 mg TB-500 5.3 mg',
    ],
    failed: [
      '8.99 mg',
      '6.2 mg',
      '900 mcg',
      '12.2 mg; 8.1 mg',
      '4.1 mg + 4.3 mg',
      'BPC-157 4.1 mg; TB-500 4.3 mg',
      '3 mg; 3 mg',
      '5 mg + 5 mg; 4 mg + 4 mg',
      '8 mg (label 10 mg)',
      '80% of label',
      'Vial 1: 5.1 mg; Vial 2: 5.3 mg',
      '8 mg / 10 mg',
      '8 mg of 10 mg',
      'Sample A 6 mg, Sample B 5 mg',
      '<9 mg',
      '10 mg nominal (7.1 mg measured)',
      '10mg label / 7.1mg actual',
      '6.1, 10.2 mg',
      '6.1 / 10.2 mg',
      '6.1; 9.9; 10.2 mg',
      '6.2/10 mg',
      'Measured: 6.2 mg, Labeled Amount: 10 mg',
      'Declared 10 mg, measured 6.2 mg',
      'Gross 12 mg, peptide 6 mg',
    ],
    unsure: [
      '10.2',
      '85%',
      '5.1 mg; 5.3 mg',
      '5.1 mg, 5.3 mg',
      '10 IU',
      '5 mg/mL',
      '102 mg',
      '8,123 mg',
      'Conforms',
      '>5 mg',
      'Initial 5.1 mg, retest 5.0 mg',
      'first 6.1, then 10.2 mg',
    ],
  });
  expectMarks(
    'netContent',
    { passed: ['5,100 IU', '5.100 IU'], failed: ['3,000 IU'], unsure: ['2 mg'] },
    { dose: 5000, doseUnit: 'IU' },
  );
  expectMarks(
    'netContent',
    { passed: ['0.45 mg', '510 µg'], failed: ['0.44 mg'] },
    { dose: 500, doseUnit: 'mcg' },
  );
});

test('endotoxin is marked only in the unit of the product’s own limit', () => {
  expectMarks('endotoxin', {
    passed: ['< 1.0 EU/mg', '5 EU/mg', '0,5 EU / mg', 'Pass (≤0.5 EU/mg)', 'less than 2 EU/mg'],
    failed: [
      '48 EU/mg',
      '>5 EU/mg',
      '>10 EU/mg',
      '5 EU/mg limit: 12 EU/mg',
      '0.2 EU/mg; 7 EU/mg',
      '48 EU/mg (limit 5 EU/mg)',
    ],
    unsure: ['<10 EU/mg', '0.5 EU/mL', 'Pass', 'Fail (≤0.5 EU/mg)', '1,200 EU/mg', '1.2x10^3 EU/mg', '0.5'],
  });
  expectMarks('endotoxin', { unsure: ['48 EU/mg'] }, { maxEndotoxin: null });
  expectMarks('heavyMetal', { unsure: ['Not detected', '3 ppm'] });
});

test("a product's limit replaces the shop's, and is told in words", () => {
  expectMarks('purity', { passed: ['90%'], failed: ['89%'] }, { minPurity: 90 });
  expect(Object.entries(limitsOf({ dose: 0.1 })).map(([name, limit]) => describeLimit(name, limit))).toEqual([
    'at least 95%',
    'at least 90% of the label (0.09 mg)',
    'at most 5 EU/mg',
  ]);
});

test("a result with no flag follows the limit, but never past a person's failure", () => {
  const pass = (result: string, held: object) =>
    impliedPass('purity', result, { result: '', pass: false, ...held }, limitsOf());
  expect(pass('99%', {})).toBe(true);
  expect(pass('62%', { result: '99%', pass: true })).toBe(false);
  expect(pass('96%', { result: '69%' })).toBe(true);
  expect(pass('99.5%', { result: '99%' })).toBe(false);
  expect(pass('Conforms', {})).toBe(false);
  expect(pass('Cloudy', { result: '99%', pass: true })).toBeUndefined();
});
