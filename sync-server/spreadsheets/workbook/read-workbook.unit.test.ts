import { expect, test } from 'vitest';
import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { ReadingChoices } from '#shared-types/spreadsheets/import-protocol.ts';
import { textCell, workbookOf } from '#tests/support/workbooks.ts';
import { Findings } from '../findings.ts';
import { readRows } from '../reading/read-rows.ts';

async function read(file: Buffer, kind: SheetKind = 'batches', choices: ReadingChoices = {}) {
  const findings = new Findings(kind);
  const rows = await readRows(file, kind, choices, findings);
  const { notes, ignoredColumns } = findings.report(rows.length, true);
  const problems = findings.problemRefusal()?.problems ?? [];
  return { values: rows.map(({ row, ...values }) => values), notes, ignoredColumns, problems };
}

const textRow = (number: number, texts: string[], attributes = '') =>
  `<row r="${number}"${attributes}>${texts.map((text, index) => textCell('ABCD'[index]! + number, text)).join('')}</row>`;

/** One cell, in the first style, under one heading. */
function readOne(heading: string, cell: string, extras: Parameters<typeof workbookOf>[2]) {
  return read(
    workbookOf([`${textRow(1, [heading])}<row r="2"><c r="A2" s="1"${cell}</c></row>`], '', extras),
  );
}

const ACCOUNTING = '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)';

test.each<[heading: string, held: number, format: string, read: object, note?: string]>([
  ['Code', 123456789012, 'General', { batchCode: '123456789012' }],
  ['Code', 7, '"LOT "000', { batchCode: 'LOT 007' }],
  ['Code', 46813, 'mmm-yy', { batchCode: 'Mar-28' }, 'as a date'],
  ['Dose', 500, '0 "mcg"', { dose: 500, doseUnit: 'mcg' }],
  ['Dose', 2.5, '0', { dose: 2.5 }, 'shows 3 and holds 2.5'],
  ['Qty', 1200, '#,##0 "vials"', { quantity: 1200 }],
  ['Qty', 11.99, '0', { quantity: 12 }, 'shows 12 and holds 11.99'],
  ['Price', 1234.5, ACCOUNTING, { price: 123450 }],
  ['Price', 0, ACCOUNTING, { price: 0 }],
  ['Price', 1.005, 'General', { price: 101 }, 'rounded to 1.01'],
  ['Price', 4.5, '$0', { price: 450 }, 'shows $5 and holds 4.5'],
  ['Price', 1234.5, '[$€-407]#,##0.00', { price: 123450 }, 'not converted'],
  ['Net content', 10.2, '0.0 "mg"', { netContentResult: '10.2 mg' }],
  ['Expiry', 46389.99, 'dd/mm/yyyy hh:mm', { expiryDate: '2027-01-02' }],
  ['Expiry', 46389, '[$-407]d. mmmm yyyy', { expiryDate: '2027-01-02' }],
  ['Expiry', 46784, 'mm/yyyy', { expiryDate: '2028-02-29' }, 'February 29, 2028'],
  ['Expiry', 46109, 'd-mmm', { expiryDate: '2026-03-28' }, 'March 28, 2026'],
  ['Seller', 5, 'no "pattern', { sellerName: '5' }],
])('%s %d in the format %s', async (heading, held, format, values, note) => {
  expect(await readOne(heading, `><v>${held}</v>`, { formats: [format] })).toMatchObject({
    values: [values],
    notes: note ? [{ row: 2, message: expect.stringContaining(note) }] : [],
    problems: [],
  });
});

test.each([
  ['Qty', 12, '0 "kits"', 'must be a number'],
  ['Qty', 0.5, '0%', 'must be a number'],
  ['Dose', 46144, 'd-mmm', 'must be a number'],
  ['Expiry', 2028, 'yyyy-mm-dd', 'holds the number 2028'],
  ['Expiry', 2958465, 'yyyy-mm-dd', '2999-12-31'],
])('%s %d in the format %s is a problem', async (heading, held, format, message) => {
  expect((await readOne(heading, `><v>${held}</v>`, { formats: [format] })).problems).toMatchObject([
    { row: 2, column: heading, message: expect.stringContaining(message) },
  ]);
});

test('dates count from 1904 where the workbook says so', async () => {
  const extras = { formats: ['m/d/yy'], settings: '<workbookPr date1904="1"/>' };
  expect((await readOne('Expiry', '><v>44927</v>', extras)).values).toEqual([{ expiryDate: '2027-01-02' }]);
});

test('text is read through its runs, escapes and format, without its guide to pronunciation', async () => {
  const runs = '<r><t>A &amp;</t></r><r><t xml:space="preserve"> B_x0021_</t></r><rPh><t>ei</t></rPh>';
  const { values } = await readOne('Seller', ` t="inlineStr"><is>${runs}</is>`, { formats: ['@" Labs"'] });
  expect(values).toEqual([{ sellerName: 'A & B! Labs' }]);
});

test('a formula counts by its result, and the 0 that stands in for one is a problem', async () => {
  const settings = '<calcPr fullCalcOnLoad="1"/>';
  expect((await readOne('Qty', '><f>1-1</f><v>0</v>', {})).values).toEqual([{ quantity: 0 }]);
  expect(await readOne('Qty', ' t="str"><f>""</f><v></v>', {})).toMatchObject({ values: [], problems: [] });
  expect((await readOne('Qty', '><f>1+2</f><v>0</v>', { settings })).problems).toMatchObject([
    { message: expect.stringContaining('A2') },
  ]);
});

test('a merged cell is beside each of its rows, but a merged count is not counted twice', async () => {
  const rows = textRow(1, ['Code', 'Seller', 'Qty']) + textRow(2, ['A', 'North', '40']) + textRow(3, ['B']);
  const afterRows = '<mergeCells><mergeCell ref="B2:B3"/><mergeCell ref="C2:C3"/></mergeCells>';
  expect(await read(workbookOf([rows], '', { afterRows }))).toMatchObject({
    values: [{ quantity: 40 }, { batchCode: 'B', sellerName: 'North' }],
    problems: [{ row: 3, column: 'Qty' }],
  });
});

test('a hidden row and a remark beside the table are told of, and another sheet can be chosen', async () => {
  const first = textRow(1, ['Code', 'Qty']) + textRow(2, ['A', '1', '', 'ask Ann'], ' hidden="1"');
  const file = workbookOf([first, textRow(1, ['Code']) + textRow(2, ['B'])]);
  expect(await read(file)).toMatchObject({
    values: [{ batchCode: 'A' }],
    notes: [{}, { row: 2, message: expect.stringContaining('hidden') }],
    ignoredColumns: ['Column 4 (no heading)'],
    problems: [],
  });
  expect((await read(file, 'batches', { sheet: 'Sheet2' })).values).toEqual([{ batchCode: 'B' }]);
  await expect(read(file, 'batches', { sheet: 'Sheet3' })).rejects.toThrow('“Sheet1”, “Sheet2”');
});
