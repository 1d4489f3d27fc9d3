import { expect, test } from 'vitest';
import { productName, type Peptide } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { titleOf, vialsOf } from './line-text.ts';
import { matchProduct } from './match-product.ts';
import { linkIdOf, productKeyOf } from './product-link.ts';

const BASICS = { createdAt: '2026-01-01T00:00:00.000Z', deletedAt: null };

function peptide(name: string, dose: number, doseUnit: Peptide['doseUnit'] = 'mg', prefix = 'X'): Peptide {
  return { ...BASICS, id: `${name}:${dose}`, name, dose, doseUnit, prefix, imageFile: null };
}

function line(name: string, fields: Partial<StoreLine> = {}): StoreLine {
  return { id: 1, name, sku: '', attributes: [], quantity: 1, ...fields };
}

const CATALOGUE = [
  ...[5, 10, 15].map((dose) => peptide('BPC-157', dose)),
  ...[5, 10].map((dose) => peptide('TB-500', dose)),
  peptide('GHK-Cu', 50),
  peptide('Bacteriostatic Water', 30, 'mL'),
  peptide('CJC-1295', 10),
  peptide('Ipamorelin', 10),
  peptide('Melanotan 1', 10),
  peptide('Melanotan 2', 10),
  peptide('NAD+', 500),
  peptide('Thymosin Alpha-1', 0.5),
  peptide('HCG', 5000, 'IU'),
  peptide('Semax', 5, 'mg', 'SEM005'),
  peptide('Semax', 10, 'mg', 'SEM010'),
  peptide('Tirzepatide', 2.5),
  peptide('GLP-1', 5),
];

function matchOf(given: StoreLine, peptides = CATALOGUE, peptideId?: string | null) {
  const link = peptideId === undefined ? undefined : { ...BASICS, id: 'link', productKey: '', peptideId };
  const match = matchProduct(given, peptides, link);
  return [match.certainty, ...match.peptides.map(productName)];
}

test.each([
  ['BPC-157 5mg', 'BPC-157 5mg'],
  ['BPC-157 15mg', 'BPC-157 15mg'],
  ['bpc157-10MG', 'BPC-157 10mg'],
  ['GHK-Cu 50 mg', 'GHK-Cu 50mg'],
  ['Bacteriostatic Water 30ml', 'Bacteriostatic Water 30mL'],
  ['Bac Water (30 mL)', 'Bacteriostatic Water 30mL'],
  ['Mélanotan II – 10 mg (lyophilisé)', 'Melanotan 2 10mg'],
  ['Melanotan 1 vial 10mg', 'Melanotan 1 10mg'],
  ['NAD+ 500mg NEW', 'NAD+ 500mg'],
  ['Thymosin α-1 500µg "Research"', 'Thymosin Alpha-1 0.5mg'],
  ['HCG 5,000 IU', 'HCG 5000IU'],
  ['Tirzepatide 2,5 mg', 'Tirzepatide 2.5mg'],
  ['TB-500 - 5mg', 'TB-500 5mg'],
  ['TB-500 5mg x 10 vials', 'TB-500 5mg'],
])('%s is certainly %s', (name, product) => {
  expect(matchOf(line(name))).toEqual(['certain', product]);
});

test.each([
  'BPC-157 & TB-500 Blend 5mg/5mg',
  'BPC-157/TB-500 10mg',
  'CJC-1295 & Ipamorelin – 10mg',
  'CJC-1295 + Ipamorelin 10mg',
  'BPC-157 20mg',
  'BPC-157 5mcg',
  'HCG 5,000 mg',
  'GLP-3 5mg',
  'Gift card',
  '',
])('"%s" is none of the plain products', (name) => {
  expect(matchOf(line(name))).toEqual(['unknown']);
});

test('a dose that is only in the attributes counts, and so does anything else that they say', () => {
  const semax = (...attributes: string[]) => matchOf(line('Semax', { attributes }));
  expect(semax('10mg', 'Powder', '3 vials')).toEqual(['certain', 'Semax 10mg']);
  expect(semax('10mg', '1 vial')).toEqual(['certain', 'Semax 10mg']);
  expect(semax('10mg', 'Nasal spray')).toEqual(['likely', 'Semax 10mg']);
  expect(matchOf(line('TB-500 - 10mg', { attributes: ['10mg'] }))).toEqual(['certain', 'TB-500 10mg']);
});

test('extra words, a short name or a missing dose make a line only likely', () => {
  expect(matchOf(line('CJC-1295 DAC 10mg'))).toEqual(['likely', 'CJC-1295 10mg']);
  expect(matchOf(line('BPC 10mg'))).toEqual(['likely', 'BPC-157 10mg']);
  expect(matchOf(line('TB-500'))).toEqual(['likely', 'TB-500 5mg', 'TB-500 10mg']);
});

test('a SKU can point to a product, but never makes it certain or overrules the dose', () => {
  expect(matchOf(line('TB-500', { sku: 'TB500-10' }))).toEqual(['likely', 'TB-500 10mg']);
  expect(matchOf(line('Healing compound', { sku: 'BPC-157-5' }))).toEqual(['likely', 'BPC-157 5mg']);
  expect(matchOf(line('BPC-157 20mg', { sku: 'BPC-157-5' }))).toEqual(['unknown']);
});

test('a prefix alone matches nothing', () => {
  expect(matchOf(line('Semaglutide 5mg', { sku: 'SEM005' }))).toEqual(['unknown']);
  expect(matchOf(line('Semax', { sku: 'SEM005' }))).toEqual(['likely', 'Semax 5mg']);
});

test('a blend is matched to a blend, in either order and by either reading of its dose', () => {
  const blends = [...CATALOGUE, peptide('TB-500 / BPC-157', 10), peptide('CJC-1295 + Ipamorelin', 10)];
  expect(matchOf(line('BPC-157 & TB-500 Blend 5mg/5mg'), blends)).toEqual([
    'likely',
    'TB-500 / BPC-157 10mg',
  ]);
  expect(matchOf(line('CJC-1295 & Ipamorelin – 10mg'), blends)).toEqual([
    'certain',
    'CJC-1295 + Ipamorelin 10mg',
  ]);
  expect(matchOf(line('CJC-1295 10mg'), blends.slice(-2))).toEqual(['unknown']);
});

test("a person's word wins, until its peptide is deleted", () => {
  expect(matchOf(line('BPC-157 5mg'), CATALOGUE, 'TB-500:5')).toEqual(['certain', 'TB-500 5mg']);
  expect(matchOf(line('BPC-157 5mg'), CATALOGUE, 'deleted')).toEqual(['certain', 'BPC-157 5mg']);
  expect(matchOf(line('Gift card'), CATALOGUE, null)).toEqual(['untracked']);
});

test("a SKU is remembered through a renaming, but variations with their parent's SKU stay apart", () => {
  const idOf = (name: string, attributes: string[] = []) =>
    linkIdOf(productKeyOf(line(name, { sku: 'TB500', attributes })));
  expect(idOf('Thymosin Beta 5 mg')).toBe(idOf('TB-500 5mg'));
  expect(idOf('TB-500 5mg')).not.toBe(idOf('TB-500 10mg'));
  expect(idOf('TB-500', ['Small'])).not.toBe(idOf('TB-500', ['Large']));
});

test.each([
  ['BPC-157 5mg', 1.5, 2],
  ['BPC-157 5mg', 0, 0],
  ['BPC-157 5mg', -1, 0],
  ['BPC-157 5mg (3 vials)', 2, 6],
  ['BPC-157 5mg 10-pack', 0.3, 3],
  ['BPC-157 10 x 5mg', 1, 10],
  ['BPC-157 5mg x3', 1, 3],
  ['BPC-157 5mg, kit of 10', 1, 10],
  ['Melanotan 2 vial 10mg', 1, 1],
  ['GLP-3 vials 5mg', 1, 1],
  ['Semax 5mg', 1, 1],
])('%s, %d ordered, takes %d vials', (name, quantity, vials) => {
  expect(vialsOf(line(name, { quantity }))).toBe(vials);
});

test('a title adds the attributes that the name leaves out', () => {
  expect(titleOf(line('Semax - 10mg', { attributes: ['10mg', '3 vials'] }))).toBe('Semax - 10mg, 3 vials');
});
