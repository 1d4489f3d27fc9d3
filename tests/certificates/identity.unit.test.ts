import { describe, expect, test } from 'vitest';
import { readLines, readSheets } from './read-lines.ts';

test.each<[string[], string | null, string[]]>([
  [['Lot #:|26-T0203'], '26-T0203', []],
  [['Batch No. B2611'], 'B2611', []],
  [['Product|Lot number|Client', 'KPV|K-2611|Shop 24'], 'K-2611', []],
  [['Sample Name: KPV 10mg; Batch: K-10-26, EXP: 01/06/2028'], 'K-10-26', []],
  [['Lot:|Blue Cap/Silver Crimp'], 'Blue Cap/Silver Crimp', []],
  [['Lot:|L-1|Batch:|B-2'], 'L-1', ['B-2']],
  [['Batch Code|002', 'Lot', 'Purity|99.1%'], '002', []],
  [['Sample size: 2 vials; Batch: 500 vials', 'Manufacturer lot: M-4 (Mfg 2026-01)'], 'M-4', []],
  [['External ref: ; Batch#: K-3; Batch size: 10 g'], 'K-3', []],
  [['Batch|06/17/2026', 'Batch: K-3'], 'K-3', []],
  [['Column lot: C-9', 'Lab batch: 771'], null, []],
  [['Lot: K-'], null, []],
  [['Lot|Unknown'], null, []],
  [['Lot: N/A'], null, []],
  [['Lot:', 'Fill volume|3 mL'], null, []],
  [['Batch size|500 vials', 'Batch Quantity|850'], null, []],
  [['Lot: A-1', 'Lot: A-2'], null, ['A-1', 'A-2']],
])('%j has the lot %s', async (lines, lot, otherLots) => {
  expect(await readLines(...lines)).toMatchObject({ lot, otherLots });
});

test.each<[string[], string | null]>([
  [['Report #: R-77'], 'R-77'],
  [['Certificate ID Number:|30Jan-001'], '30Jan-001'],
  [['Accession Number|2602090001'], '2602090001'],
  [['Laboratory ID: V26-13   011'], 'V26-13 011'],
  [['QL Report ID:|R-77', 'Previous report no.: R-70'], 'R-77'],
  [['Final Report|R-77 Rev. 2'], 'R-77'],
  [['CoA ID: R-77 Page 1 of 2'], 'R-77'],
  [['ISO 17025', 'Certificate No. 6377.01'], null],
  [['Job No.|J-900', 'Report No.|R-77'], 'R-77'],
  [['Report date: 2026-03-14', 'Account #: E735', 'Accredited under Certificate #6377.01'], null],
])('%j has the report number %s', async (lines, reportNumber) => {
  expect(await readSheets(['Lot: A-1', ...lines])).toMatchObject([{ reportNumber }]);
});

test.each<[string[], string, object | null]>([
  [['Product|APX-3 20mg', 'Identity|GLP RT'], 'APX-3', { value: 20, unit: 'mg' }],
  [['Product|NAD+1000mg'], 'NAD+', { value: 1000, unit: 'mg' }],
  [['Compound: BPC-157/TB-500', 'Quantity: 10 mg/10 mg'], 'BPC-157/TB-500', { value: 20, unit: 'mg' }],
  [['Product: Trio 70mg (50mg/10mg/10mg)'], 'Trio', { value: 70, unit: 'mg' }],
  [['Product Name:|HCG|Strength|5,000 IU per vial'], 'HCG', { value: 5000, unit: 'IU' }],
  [['#Semax 500mcg', 'Compound|: Semax'], 'Semax', { value: 500, unit: 'mcg' }],
  [['Sample name: Semax 5 mg/mL'], 'Semax 5 mg/mL', null],
])('%j is about %s', async (lines, product, labelledDose) => {
  expect(await readLines(...lines)).toMatchObject({ product, labelledDose });
});

test.each<[string[], string | null]>([
  [['Reported: 05 SEP 2025'], '2025-09-05'],
  [['Date of issue|June 4, 2026'], '2026-06-04'],
  [['Date: Tuesday, March 17, 2026'], '2026-03-17'],
  [['Received: 2026-03-02; Report created: 2026-03-09; Expires: 2027-03-09'], '2026-03-09'],
  [['Report date/time: 2026-03-17 10:22'], '2026-03-17'],
  [['Date of publication|17 Mar 2026'], '2026-03-17'],
  [['Completed: 2026-03-10', 'Date: 2026-06-20'], null],
  [['Date: 2026.02.04'], '2026-02-04'],
  [['Report date: 04.02.2026'], '2026-02-04'],
  [['Reported Date:|2/14/2026'], '2026-02-14'],
  [['Reported Date:|14/2/26'], '2026-02-14'],
  [['Reported:|03/04/2026'], null],
  [['Reported:|04/04/2026'], '2026-04-04'],
  [['Received:|27/03/2026', 'Reported:|03/04/2026'], '2026-04-03'],
  [['Received:|03/02/2026', 'Reported:|03/04/2026'], '2026-03-04'],
  [['1 Mill Road, Larkfield, TX 77099', 'Reported:|12/03/25'], '2025-12-03'],
  [['Reported: 2026-02-30'], null],
  [['Date of analysis|2026-03-10', 'Date received|2026-03-02', 'Expiry date|2028-03-01'], '2026-03-10'],
  [['Date of analysis|2026-03-10', 'Report date|2026-03-12'], '2026-03-12'],
  [['Test date|2026-06-01 to 2026-06-04'], '2026-06-04'],
  [['Analysis date|2025-12-12', '', '', '', '|||2025-12-15'], '2025-12-15'],
  [['Certified by:', 'The analyst', '08/23/2025'], '2025-08-23'],
  [['Sample Received:|Date: 01/14/2026'], null],
  [['Manufacture Date|2026.02.04', 'Expiration Date:|2028.02.03'], null],
])('%j is dated %s', async (lines, reportDate) => {
  expect((await readLines(...lines)).reportDate).toBe(reportDate);
});

test.each<[string[], string | null]>([
  [['Testing laboratory:|Quillon'], 'Quillon'],
  [['Larkfield Analytical, LLC 1 Mill Road'], 'Larkfield Analytical'],
  [['Tarn Peptide Labs', 'Quillon Labs', 'Client:|Tarn Peptide Labs'], 'Quillon Labs'],
  [['Write to desk@QuillonDiagnostics.com'], 'Quillon Diagnostics'],
  [['#Laboratory Report', 'Analytical Results', 'Laboratory Director'], null],
])('%j is from %s', async (lines, lab) => {
  expect(await readSheets([...lines, 'Lot: A-1'])).toMatchObject([{ lab }]);
});

describe('a file of several pages', () => {
  const page = (...lines: string[]) => ['#Certificate of Analysis', ...lines];

  test('holds a certificate for each report, though they share a lot', async () => {
    const certificates = await readSheets(
      page('Product: KPV 10mg', 'Lot: Z1', 'Purity: 99.1%'),
      ['Mass spectrum', 'Sample name: kpv_01.d'],
      page('Product: KPV 5mg', 'Lot: Z1', 'Purity: 99.1%'),
      page('Product: Semax', 'Lot: Z1', 'Report no. 1001', 'Purity: 98.2%'),
      page('Product: Semax', 'Lot: Z1', 'Report no. 1002', 'Endotoxin: Pass'),
    );
    expect(certificates.map(({ page, purity, endotoxin }) => [page, purity, endotoxin])).toEqual([
      [1, [99.1], null],
      [3, [99.1], null],
      [4, [98.2], null],
      [5, [], 'Pass'],
    ]);
  });

  test("is not split by the lab's own numbers for its tests and runs", async () => {
    const certificates = await readSheets(
      page('Lab ID: Q-100', 'Batch: Z1', 'Purity: 99.1%'),
      page('Page 2 of 3', 'Test ID: 2266', 'Heavy metals: Pass'),
      page('Residual solvents', 'Batch number: 55701'),
    );
    expect(certificates).toMatchObject([{ reportNumber: 'Q-100', lot: 'Z1', heavyMetals: 'Pass' }]);
  });

  test('is no certificate when it is a guide with an example', async () => {
    expect(await readSheets(['#How to read a report'], ['A good result', 'Purity: 97.1%'])).toEqual([]);
  });

  test('has one certificate when its results are on a later page', async () => {
    const certificates = await readSheets(
      page('Report no. 1001', 'Product: KPV', 'Lot: Z1'),
      page('Report no. 1001', 'Page 2 of 2', 'Purity: 99.1%'),
    );
    expect(certificates).toMatchObject([{ page: 1, lot: 'Z1', purity: [99.1] }]);
  });
});

describe('a table with a row for each lot', () => {
  const table = ['Product|Lot|Purity|Content', 'KPV 10mg|K-1|99.02%|10.1 mg', 'Semax 5mg|S-1|99.76%|5.2 mg'];

  test('is a certificate for each', async () => {
    expect(await readSheets(['Report date: 2026-03-14', '', ...table])).toMatchObject([
      { product: 'KPV', lot: 'K-1', purity: [99.02], netContentMg: [10.1], reportDate: '2026-03-14' },
      { product: 'Semax', lot: 'S-1', purity: [99.76], netContentMg: [5.2], reportDate: '2026-03-14' },
    ]);
  });

  test.each([[[...table, '|||4.9 mg']], [['Lot|Purity', 'K-1|99.02%', 'S-1|99.76%', 'S-1|99.1%']]])(
    'is left unread where the rows are unsure: %j',
    async (lines) => {
      expect(await readSheets(lines)).toEqual([]);
    },
  );
});
