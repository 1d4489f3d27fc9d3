import { expect, test } from 'vitest';
import { productName, type Peptide } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { productsOf } from './line-contents.ts';
import { titleOf, vialsOf } from './line-text.ts';
import { contentsOfOne } from './link-product.ts';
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
  const link =
    peptideId === undefined
      ? undefined
      : { ...BASICS, id: 'link', productKey: '', title: '', contents: contentsOfOne(peptideId) };
  const { match } = productsOf(given, peptides, () => link)[0];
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

test.each([
  ['Ipamorellin 10mg', 'Ipamorelin 10mg'],
  ['Thym A1 500mcg', 'Thymosin Alpha-1 0.5mg'],
  ['MT2 10mg', 'Melanotan 2 10mg'],
  ['Melanotan 2 MT-2 10mg', 'Melanotan 2 10mg'],
  ['Copper Tripeptide (GHK-Cu) 50mg', 'GHK-Cu 50mg'],
  ['TB-500 (Fragment 17-23) 5mg', 'TB-500 5mg'],
  ['Tirzepatide GLP-2 2.5mg', 'Tirzepatide 2.5mg'],
])('%s is shortened, misspelt or has another name beside it, and is offered %s', (name, product) => {
  expect(matchOf(line(name))).toEqual(['likely', product]);
});

test.each([
  'BPC-157 5mg Tablets',
  'Semax Nasal Spray 10mg',
  'Tirzepatide 2.5mg (Pen)',
  'GHK-Cu Face Serum 50mg',
  'NA Semax 10mg',
  'Semax Amidate 5mg',
  'TB-500 Fragment 5mg',
  'Ipamorelin XR2 10mg',
  'Semax Ipamorelin 10mg',
  'Sermorelin 10mg',
  'MT-3 10mg',
])('%s is another product, and is not offered the plain vial', (name) => {
  expect(matchOf(line(name))).toEqual(['unknown']);
});

test('a form matches the same form, and the vial does not match it', () => {
  const sprays = [peptide('Semax Spray', 10)];
  expect(matchOf(line('Semax Spray 10mg'), sprays)).toEqual(['certain', 'Semax Spray 10mg']);
  expect(matchOf(line('Semax 10mg'), sprays)).toEqual(['unknown']);
});

test('with DAC and without are told apart, however they are written', () => {
  const both = [peptide('CJC-1295 DAC', 5), peptide('CJC-1295 (No DAC)', 5)];
  expect(matchOf(line('CJC-1295 w/ DAC 5mg'), both)).toEqual(['certain', 'CJC-1295 DAC 5mg']);
  expect(matchOf(line('CJC 1295 - w/o DAC 5mg'), both)).toEqual(['certain', 'CJC-1295 (No DAC) 5mg']);
  expect(matchOf(line('CJC without DAC 5mg'), both.slice(0, 1))).toEqual(['unknown']);
  expect(matchOf(line('CJC-1295 5mg'), both)).toHaveLength(3);
});

test('names that differ only in their brackets are different products', () => {
  const coded = [peptide('GLP-1 (S)', 5), peptide('GLP-2 (Tirz)', 5)];
  for (const name of ['GLP-1 (T) 5mg', 'GLP-1 T 5mg', 'GLP-2 (Reta) 5mg'])
    expect(matchOf(line(name), coded), name).toEqual(['unknown']);
  expect(matchOf(line('GLP-2 5mg'), coded)).toEqual(['likely', 'GLP-2 (Tirz) 5mg']);
});

test('a name that the catalogue has at another dose is not offered a look-alike', () => {
  expect(matchOf(line('Thymulin 10mg'), [peptide('Thymalin', 10), peptide('Thymulin', 5)])).toEqual([
    'unknown',
  ]);
});

test("a blend's parts may be shortened, but a blend with one more, or a bundle, is not it", () => {
  const blends = [...CATALOGUE, peptide('TB-500 / BPC-157', 10)];
  for (const name of ['BPC/TB 5/5mg', 'Repair Blend (BPC 5mg + TB500 5mg)', 'BPC-TB Mix 10mg'])
    expect(matchOf(line(name), blends), name).toEqual(['likely', 'TB-500 / BPC-157 10mg']);
  for (const name of ['BPC-157 + TB-500 + KPV 10mg', 'BPC-157 5mg + TB-500 5mg Bundle'])
    expect(matchOf(line(name), blends), name).toEqual(['unknown']);
});

test.each([
  'Semax 10mg Kit',
  'Semax 10mg - Full Box',
  'Semax 10mg Vials',
  'Semax 10mg x 1 kit',
  'Semax 10mg Kit x2',
  '2x Semax 10mg Box',
  'Semax 10mg (10 vials) x 2',
  'Semax 10mg, 10 x 10 vials',
  'Semax 10mg 10 vials, 2 kits',
])('%s leaves its count open, so it is never certain', (name) => {
  expect(matchOf(line(name))).toEqual(['likely', 'Semax 10mg']);
});

test('a kit that the shop keeps as a product of its own is that product, and a single vial is not', () => {
  const kits = [peptide('Semax Kit', 10)];
  expect(matchOf(line('Semax 10mg Kit'), kits)).toEqual(['certain', 'Semax Kit 10mg']);
  expect(matchOf(line('Semax 10mg'), kits)).toEqual(['likely', 'Semax Kit 10mg']);
});

test.each([
  ['Semax 10mg – Kit of 10 Vials', 10],
  ['Semax 10mg (10 vials/kit)', 10],
  ['Semax 10mg 10-Vial Kit', 10],
  ['Semax 10mg 10 vial kit', 10],
  ['Semax 10mg*10vials', 10],
  ['Semax 10mg/10vials', 10],
  ['Semax 10mgx10', 10],
  ['Semax 10mg (box of 5)', 5],
  ['Semax 10mg Kit (10)', 10],
  ['Semax 10mg Kit x10', 10],
  ['Semax Kit, 3 x 10mg', 3],
  ['Semax 10mg, 10 per box', 10],
  ['Semax 10mg Three Pack', 3],
  ['5x Semax 10mg', 5],
  ['Semax 10 x 10mg vials', 10],
  ['Semax 100mg (10 × 10mg)', 10],
  ['Semax 10mg Half Kit (5 vials)', 5],
  ['Semax 10mg - 200 vials', 200],
  ['Semax 10mg one vial', 1],
  ['Semax 10mg/vial ≥99% purity, for research use only', 1],
])('%s is certain, and holds %d', (name, vials) => {
  expect([...matchOf(line(name)), vialsOf(line(name))]).toEqual(['certain', 'Semax 10mg', vials]);
});

test('a bare number counts only with the unit that its attribute names', () => {
  const bare = line('Semax - 10, 5', { attributes: ['10', '5'] });
  const read = { ...bare, withUnits: ['10mg', '5 vials'] };
  expect([...matchOf(read), vialsOf(read), titleOf(read)]).toEqual([
    'certain',
    'Semax 10mg',
    5,
    'Semax, 10mg, 5 vials',
  ]);
  expect(matchOf(bare)[0]).toBe('likely');
  expect(matchOf(line('Semax 10mg Kit - 2', { attributes: ['2'], withUnits: ['x2'] }))[0]).toBe('likely');
  expect(matchOf(line('Melanotan 10mg - 2', { attributes: ['2'] }))[0]).toBe('likely');
  expect(matchOf(line('Melanotan 2 10mg - 2', { attributes: ['2'] }))[0]).toBe('likely');
});

test.each([
  [line('BPC-157 10 x 5mg'), 'name:bpc-157 10 x 5mg|5000mcg'],
  [line('Blend 5/5mg', { sku: 'BL' }), 'sku:bl|5000mcg'],
  [line('HCG 5.000 IU', { sku: 'H' }), 'sku:h|5iu'],
  [line('Semax 10mgx10', { sku: 'S' }), 'sku:s|'],
  [line('Semax 100mg (10 x 10mg)', { sku: 'S' }), 'sku:s|100000mcg/10000mcg'],
  [line('TB-500 - 5mg', { sku: 'TB', attributes: ['5mg', '3 ml'] }), 'sku:tb|5000mcg/3ml|3 ml|5mg'],
  [
    line('Semax - 10, 5', { sku: 'S', attributes: ['10', '5'], withUnits: ['10mg', '5 vials'] }),
    'sku:s||10|5',
  ],
])('a link is found under the key that release 1.0 gave its line: %j', (given, key) => {
  expect(productKeyOf(given)).toBe(key);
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
  ['TB 500 vials 5mg', 1, 1],
  ['BPC-157 500mcg x 60 capsules', 2, 2],
  ['Semax 5mg x 3ml', 1, 1],
  ['2x Semax 5mg + 3x BPC-157 5mg', 2, 10],
])('%s, %d ordered, takes %d vials', (name, quantity, vials) => {
  expect(vialsOf(line(name, { quantity }))).toBe(vials);
});

test('a title adds the attributes that the name leaves out', () => {
  expect(titleOf(line('Semax - 10mg', { attributes: ['10mg', '3 vials'] }))).toBe('Semax - 10mg, 3 vials');
});
