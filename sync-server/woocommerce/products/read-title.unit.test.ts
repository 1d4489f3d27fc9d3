import { expect, test } from 'vitest';
import { peptideFields, productName, type PeptideFields } from '#shared-types/peptides/peptide.ts';
import type { PrefixedProduct } from '#shared-types/store/product-import.ts';
import { newPrefix } from './new-prefix.ts';
import { readTitle } from './read-title.ts';

function readingOf(title: string) {
  const { parts, doubt } = readTitle(title);
  return [parts?.map((part) => `${part.vials} × ${productName(part)}`).join(' + '), doubt];
}

test.each([
  ['NEW Vilon - 20 MG (lyophilized powder)', '1 × Vilon 20mg'],
  ['10mg DSIP', '1 × DSIP 10mg'],
  ['CJC-1295 2mg (No DAC)', '1 × CJC-1295 (No DAC) 2mg'],
  ['HCG 5.000 IU | 5 vials', '5 × HCG 5000IU'],
  ['Semax 5mg + Selank 5mg Blend', '1 × Semax + Selank Blend 10mg'],
  ['Semax/Selank 10mg (5mg/5mg)', '1 × Semax/Selank 10mg'],
  ['Semax/Selank 8mg/2mg', '1 × Semax/Selank (8mg/2mg) 10mg'],
  ['Semax + Selank 10mg x 10', '10 × Semax + Selank 10mg'],
  ['Focus Bundle (Semax 10mg & Selank 5mg)', '1 × Semax 10mg + 1 × Selank 5mg'],
  ['Semax 10mg x3 + Selank 5mg x2', '3 × Semax 10mg + 2 × Selank 5mg'],
  ['Semax 10mg & 2x Selank 5mg', '1 × Semax 10mg + 2 × Selank 5mg'],
  ['Semax 10mg with Bac Water 3ml', '1 × Semax 10mg + 1 × Bac Water 3mL'],
])('%s is %s', (title, contents) => {
  expect(readingOf(title)).toEqual([contents, undefined]);
});

test.each([
  ['Vilon', 'no dose'],
  ['Starter Bundle', 'no dose'],
  ['Creatine 300g', 'could not be read'],
  ['10mg', 'could not be read'],
  ['Vilon 5mg/10mg', 'more than one dose'],
  ['Vilon 20mg Kit', 'how many vials'],
  ['Vilon 20mg (Copy)', 'also says “Copy”'],
  ['Free Vilon 20mg', 'also says “Free”'],
  ['Vilon Nasal Spray 20mg', 'in a vial'],
  ['Travel Flask 500ml', 'a volume'],
  ['Syringes 31G 1ml', 'not look like a peptide'],
  ['Vilon 20mg with syringes', 'supplies'],
  ['Semax 5mg + Selank 5mg', 'a blend in one vial, or separate'],
  ['Focus Stack: Semax 5mg + Selank 5mg', 'a blend in one vial, or separate'],
  ['Semax 5mg + Selank 5mg Bundle x 10', 'a blend in one vial, or separate'],
  ['Bundle: Semax 5mg + Selank 5mg Blend + Bac Water 3ml', 'a blend in one vial, or separate'],
  ['3-Pack Bundle: Semax 5mg + Selank 5mg', 'how many vials'],
  ['Semax + Selank Bundle 10mg', 'how many vials'],
])('%s is in doubt: %s', (title, words) => {
  expect(readTitle(title).doubt).toContain(words);
});

test('prefixes are valid, differ between products, and share their letters within one', () => {
  const added: PrefixedProduct[] = [{ name: 'Selank', dose: 5, doseUnit: 'mg', prefix: 'SK' }];
  const wanted: [string, number, PeptideFields['doseUnit']?][] = [
    ['Semax', 10],
    ['Semaglutide', 5],
    ['Semaglutide', 10],
    ['Selank', 10],
    ['Épitalon', 2.5],
    ['Семакс', 10],
    ['Селанк', 10],
    ['Semax', 10, 'mcg'],
    ['GLP-3 with a very long name indeed', 999_999.125],
  ];
  for (const [name, dose, doseUnit = 'mg'] of wanted) {
    const prefix = peptideFields.shape.prefix.parse(newPrefix({ name, dose, doseUnit }, added));
    added.push({ name, dose, doseUnit, prefix });
  }
  expect(added.slice(1).map(({ prefix }) => prefix)).toEqual([
    'SEM010',
    'SEMA005',
    'SEMA010',
    'SK010',
    'EPI2P5',
    'PEP010',
    'PEP2-010',
    'SEMAX010',
    'GLP3WITHAV999999P125',
  ]);
});
