import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { toCsv } from '#shared-types/spreadsheets/csv-text.ts';
import { IMPORT_LIMITS, MEGABYTE, type DateOrder } from '#shared-types/spreadsheets/import-protocol.ts';
import { textCell, workbookOf } from '#tests/support/workbooks.ts';
import { Findings } from '../findings.ts';
import { readRows } from './read-rows.ts';

async function read(file: string | Uint8Array, kind: SheetKind = 'batches', dateOrder?: DateOrder) {
  const findings = new Findings(kind);
  const rows = await readRows(Buffer.from(file), kind, { dateOrder }, findings);
  const refusal = findings.dateRefusal() ?? findings.problemRefusal();
  return { ...findings.report(rows.length, true), values: rows.map(({ row, ...values }) => values), refusal };
}

const CLEAN =
  'batchCode,sellerName,price,quantity,expiryDate\n00123,Müller’s,1234.50,1200,2027-03-21\nB2,North,12.50,4,2027-01-02\n';
const VALUES = [
  { batchCode: '00123', sellerName: 'Müller’s', price: 123450, quantity: 1200, expiryDate: '2027-03-21' },
  { batchCode: 'B2', sellerName: 'North', price: 1250, quantity: 4, expiryDate: '2027-01-02' },
];

test.each<[string, string | Uint8Array]>([
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['bars', CLEAN.replaceAll(',', '|')],
  ['a sep= line', `sep=~\r\n${CLEAN.replaceAll(',', '~')}`],
  ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
  ['mixed line ends', CLEAN.replace('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(CLEAN.replace('’', '\x92'), 'latin1')],
  ['Ctrl-Z at its end', `${CLEAN}\x1a`],
  ['padding at its end', `${CLEAN}\0\0\0\0`],
  ['UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le')],
  ['separate accents', CLEAN.normalize('NFD')],
  ['spaces before quotes', CLEAN.replaceAll(',', ', ').replace('1234.50', '"$1,234.50"')],
  ['a spare separator on the data rows', CLEAN.replace(/(\d)\n/g, '$1,\n')],
  [
    'a title, empty rows, a total and a note',
    `Batches, March\n\n${CLEAN.replace('\nB2', '\n,,,,\n \nB2')}Total,,1247.00,1204,\nExported on Monday, by hand\n`,
  ],
  ['a row of units', CLEAN.replace('\n', '\n,,USD,vials,YYYY-MM-DD\n')],
  ['the headings repeated', CLEAN.replace('\nB2', `\n${CLEAN.split('\n')[0]}\nB2`)],
  [
    'labels in another order',
    'EXPIRY;Qty;Price ($);Seller;Batch #\n21.03.2027;1.200;1.234,50;Müller’s;="00123"\n2.1.27;4;12,50;North;B2',
  ],
])('a file with %s reads like the clean one', async (_, file) => {
  const { values, refusal, ignoredColumns } = await read(file);
  expect({ values, refusal, ignoredColumns }).toEqual({
    values: VALUES,
    refusal: undefined,
    ignoredColumns: [],
  });
});

test('whatever is skipped is reported, and a lone code is not taken for a note', async () => {
  const { notes, ignoredColumns, values } = await read(
    'Code,Colour,Price,\nA,red,1,x\nB\nTotal,,1\nAll prices are in dollars',
  );
  expect(values).toEqual([{ batchCode: 'A', price: 100 }, { batchCode: 'B' }]);
  expect(ignoredColumns).toEqual(['Colour', 'Column 4 (no heading)']);
  expect(notes.map(({ row }) => row)).toEqual([4, 5]);
});

test('any text survives being written and read, across the slices of a long file', async () => {
  const piece = fc.constantFrom('"', ',', ';', ' ', '\n', '\t', "'", '=', '-', '@', 'α', 'a', '1');
  const texts = fc
    .sample(fc.string({ unit: piece, maxLength: 150, size: 'max' }), { seed: 5, numRuns: 8000 })
    .map((text) => text.trim() || 'a');
  const { values, refusal } = await read(
    toCsv([['orderNumber', 'notes'], ...texts.map((text, index) => [String(index), text])]),
    'orders',
  );
  expect(refusal).toBeUndefined();
  expect(values).toEqual(texts.map((notes, index) => ({ orderNumber: String(index), notes })));
});

describe('dates', () => {
  test.each([
    '2027/3/21',
    '20270321',
    '3/21/27',
    '21-03-2027',
    '21-Mar-27',
    'Sunday, March 21st, 2027',
    '21 mar. 2027',
    '2027-03-21T23:30:00-10:00',
    '3/21/2027 11:59 PM',
    '46467',
  ])('%s is 21 March 2027', async (date) =>
    expect((await read(`Code;Expiry\nA;${date}`)).values).toEqual([
      { batchCode: 'A', expiryDate: '2027-03-21' },
    ]),
  );

  test.each(['2027-02-30', '13/2027', '3.28', '2027', 'soon'])('%s is refused', async (date) => {
    expect((await read(`Code;Expiry\nA;${date}`)).refusal?.problems).toEqual([
      { row: 2, column: 'Expiry', message: expect.stringContaining(date) },
    ]);
  });

  test.each(['02/2028', 'February 2028', 'Feb-28', '2028-02', '2/28'])(
    '%s expires with its month and was made on its first day, but is no date of a test',
    async (month) => {
      const { values, notes, refusal } = await read(
        `Code;Expiry;Mfg;Test date\nA;${month};${month};${month}`,
      );
      expect(values).toEqual([{ batchCode: 'A', expiryDate: '2028-02-29', manufactureDate: '2028-02-01' }]);
      expect(notes).toMatchObject([{ column: 'Expiry' }, { column: 'Mfg' }]);
      expect(refusal?.problems).toMatchObject([{ column: 'Test date' }]);
    },
  );

  test('a file that proves both orders is asked about, and the answer names the row that does not fit', async () => {
    const file = 'Code,Expiry\nA,01/02/2027\nB,13/02/2027\nC,02/13/2027';
    expect((await read(file)).refusal?.code).toBe('ambiguous_dates');
    expect((await read(file, 'batches', 'dmy')).refusal?.problems).toMatchObject([{ row: 4 }]);
  });
});

describe('numbers', () => {
  test('1,250 is read by the other numbers of the file, and refused when there are none', async () => {
    const doseBeside = (other: string) => read(`Name\tDose\nA\t1,250\nB\t${other}`, 'peptides');
    expect((await doseBeside('2,5')).values[0]).toMatchObject({ dose: 1.25 });
    expect((await doseBeside('2.5')).values[0]).toMatchObject({ dose: 1250 });
    expect((await doseBeside('2')).refusal?.message).toContain('Row 2, Dose: Dose could mean 1250 or 1.25');
  });

  test('a dose takes its unit from its cell or its heading, and may not contradict the unit column', async () => {
    expect((await read('Name,Dose (mcg)\nA,500\nB,5 IU', 'peptides')).values).toEqual([
      { name: 'A', dose: 500, doseUnit: 'mcg' },
      { name: 'B', dose: 5, doseUnit: 'IU' },
    ]);
    expect((await read('Name,Dose,Unit\nA,500µg,MG', 'peptides')).refusal?.message).toContain('is in mcg');
  });

  test.each([
    ['Price', '-5'],
    ['Price', '5k'],
    ['Qty', '2.5'],
    ['Qty', '3 boxes'],
    ['Seller', '#REF!'],
    ['Supplier lot', '1.23E+11'],
  ])('%s %s is refused', async (column, cell) => {
    expect((await read(`Code,${column}\nA,${cell}`)).refusal?.problems).toEqual([
      { row: 2, column, message: expect.stringContaining(cell) },
    ]);
  });

  test.each(['1001.0', '1,001', '1.001', '1\u00a0001', '１００１', '1.001000e+03'])(
    'order number %s is 1001, and a code so written is kept',
    async (cell) => {
      const { values, notes } = await read(`Order;Batch\n${cell};${cell}`, 'orders');
      expect(values).toEqual([{ orderNumber: '1001', batchCode: cell.replace('\u00a0', ' ') }]);
      expect(notes).toMatchObject([{ column: 'Order' }, { column: 'Batch' }]);
    },
  );

  test('the accounting format is read: padded, a dash for zero, and brackets below it', async () => {
    const { values } = await read('Stock,Unit cost\n(7), $   12.50 \n3, $-   ', 'inventory');
    expect(values).toEqual([
      { stockLevel: -7, unitCost: 1250 },
      { stockLevel: 3, unitCost: 0 },
    ]);
  });

  test('an unquoted decimal comma is not left to shift the row', async () => {
    const { refusal } = await read('Peptide,Unit cost,Stock,Notes\nA,12,50,7,\nB,3,7,', 'inventory');
    expect(refusal?.problems).toMatchObject([{ row: 2, message: expect.stringContaining('5 cells') }]);
  });
});

describe('workbooks', () => {
  const workbook = () =>
    writeXlsxFile([
      { sheet: 'Read me', data: [['Our records']] },
      {
        sheet: 'Lots',
        data: [
          ['Lots of 2027'],
          [],
          ['Batch Code', 'Dose', 'Price', 'Expiry', 'Purity', 'Purity outcome'],
          [
            { value: 123, format: '00000' },
            1.125,
            0.1 + 0.2,
            { value: new Date('2027-01-02T00:00:00Z'), format: 'dd/mm/yyyy' },
            { value: 0.994, format: '0.0%' },
            true,
          ],
        ],
      },
    ]).toBuffer();

  async function edited(from: RegExp, to: string) {
    const parts = unzipSync(await workbook());
    const path = 'xl/worksheets/sheet2.xml';
    return zipSync({
      ...parts,
      [path]: strToU8(
        Buffer.from(parts[path] ?? [])
          .toString()
          .replace(from, to),
      ),
    });
  }

  test('cells read as they are shown, from the sheet that fits', async () => {
    const { values, notes, refusal } = await read(await workbook());
    expect(refusal).toBeUndefined();
    expect(values).toEqual([
      {
        batchCode: '00123',
        dose: 1.125,
        price: 30,
        expiryDate: '2027-01-02',
        purityResult: '99.4%',
        purityPass: 'passed',
      },
    ]);
    expect(notes).toMatchObject([
      { message: expect.stringContaining('“Read me”') },
      { row: 1, message: expect.stringContaining('Lots of 2027') },
    ]);
  });

  test('an error cell is a problem, not a blank', async () => {
    const { refusal } = await read(await edited(/<c r="C4".*?<\/c>/, '<c r="C4" t="e"><v>#N/A</v></c>'));
    expect(refusal?.problems).toMatchObject([{ row: 4, column: 'Price' }]);
  });

  test('rows that are only formatted, down to the last of each sheet, count against no limit', async () => {
    const row = (number: number, text: string) => `<row r="${number}">${textCell(`A${number}`, text)}</row>`;
    const tail = '<row r="1048575" ht="13"/><row r="1048576"><c r="I1048576" s="0"/></row>';
    const { values } = await read(workbookOf([tail, tail, row(1, 'Code') + row(2, 'A7') + tail, tail]));
    expect(values).toEqual([{ batchCode: 'A7' }]);
  });

  test('one that is cut short, too wide or too large when unpacked is refused', async () => {
    await expect(read((await workbook()).subarray(0, 900))).rejects.toThrow('damaged');
    await expect(read(await edited(/r="F4"/, 'r="XFD4"'))).rejects.toThrow('at most 200 columns');
    const swollen = Buffer.from(zipSync({ 'xl/workbook.xml': randomBytes(MEGABYTE / 4) }));
    const declaredSize = swollen.lastIndexOf('PK\x01\x02') + 24;
    swollen.writeUInt32LE(IMPORT_LIMITS.unpackedMegabytes * MEGABYTE + 1, declaredSize);
    await expect(read(swollen)).rejects.toThrow('must unpack to at most 100MB');
  });
});

test.each<[string, string | Uint8Array]>([
  ['The file is empty', '\n\n'],
  ['not a CSV, TSV or .xlsx file', '%PDF-1.7'],
  ['old .xls file', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['Row 3 has a quotation mark that is not closed', 'Code,Seller\nA,a\nB,"b\nC,c'],
  ['at most 200,000 rows', `Code\n${'A\n'.repeat(IMPORT_LIMITS.rows + 1)}`],
])('refused whole: %s', async (message, file) => {
  await expect(read(file)).rejects.toThrow(message);
});

test.each<[string, string | Uint8Array]>([
  ['No column headings for batches', 'a,b\n1,2'],
  ['mean the same', 'Code,Price,price\nA,1,2'],
  [
    'mixes encodings: line 3',
    Buffer.concat([Buffer.from('Code,Seller\nA,ü\n'), Buffer.from('B,ü', 'latin1')]),
  ],
])('refused, with its columns to choose from: %s', async (message, file) => {
  const { refusal } = await read(file);
  expect(refusal?.problems).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(refusal?.reading?.columns.length).toBeGreaterThan(1);
});

describe('headings', () => {
  test.each([
    ['batches', 'Qty (boxes)'],
    ['batches', 'Quantity [x10]'],
    ['batches', 'Price per kit'],
    ['batches', 'Cost (total)'],
    ['batches', 'Price (10 vials)'],
    ['batches', 'Price/mg'],
    ['batches', 'Dose (g)'],
    ['batches', 'Dose (mg/mL)'],
    ['inventory', 'Stock (packs of 5)'],
  ] as const)('%s under “%s” are not taken for vials, their price or milligrams', async (kind, heading) => {
    expect((await read(`Code,${heading}\nA,12`, kind)).refusal?.problems).toMatchObject([
      { column: heading, message: expect.stringContaining(heading) },
    ]);
  });

  test('a heading that is about single vials is read, even beside one about kits', async () => {
    const { values, refusal } = await read(
      'Code,Price per kit,Price per vial,Qty (as of 3/21)\nA,85,8.50,120',
    );
    expect({ values, refusal }).toEqual({ values: [{ batchCode: 'A', price: 850, quantity: 120 }] });
  });

  test('a column that gives the size of a kit is pointed out beside the figures that may be of kits', async () => {
    expect((await read('Code,Qty,Vials per kit,Price\nA,12,10,85')).notes).toMatchObject([
      { column: 'Qty', message: expect.stringContaining('Vials per kit') },
      { column: 'Price' },
    ]);
  });

  test('notes that may be for staff are never given to the customer', async () => {
    const { values, ignoredColumns } = await read(
      'Order,Notes (internal),Notes (do not print)\n1,a,b',
      'orders',
    );
    expect(values).toEqual([{ orderNumber: '1', staffNote: 'a' }]);
    expect(ignoredColumns).toEqual(['Notes (do not print)']);
  });

  test('“In stock” is a level only if it holds more than yes and no', async () => {
    const levels = async (cells: string) =>
      (await read(`Name,In stock\n${cells}`, 'inventory')).values.map((row) =>
        Reflect.get(row, 'stockLevel'),
      );
    expect(await levels('A,1\nB,0')).toEqual([undefined, undefined]);
    expect(await levels('A,1\nB,14')).toEqual([1, 14]);
  });
});

describe('stray quotation marks', () => {
  test.each([
    ['ditto marks in a middle column', '1,A,Ann,x\n2,",Bea,x\n3,",Cy,x'],
    ['ditto marks in rows that stop short', '1,A,Ann,x\n2,A,"\n3,A,"\n4,A,Cy,x'],
    ['ditto marks in the first column', '1,A,Ann,x\n",B,Ann,x\n",C,Ann,x'],
    ['an open mark that inches close', '1,A,Ann,x\n2,A,Bea,"Fragile\n3,A,Cy,Box of 12"'],
  ])('%s are a problem in their row', async (_, rows) => {
    const { refusal } = await read(`Order,Batch,Customer,Notes\n${rows}`, 'orders');
    expect(refusal?.problems).toContainEqual({ row: 3, message: expect.stringContaining('quotation mark') });
  });

  test('an address on several lines is one cell', async () => {
    const notes = 'Deliver to\n12 Sample St, Apt 4, Springfield, IL';
    const { values, refusal } = await read(`Order,Batch,Qty,Notes\n1,A,2,"${notes}"`, 'orders');
    expect(refusal).toBeUndefined();
    expect(values).toMatchObject([{ notes }]);
  });

  test('a ditto mark that is a cell of its own means the cell above', async () => {
    const { values, notes } = await read('Code,Seller\nA,North\nB,""""\nC,〃');
    expect(values.map((row) => Reflect.get(row, 'sellerName'))).toEqual(['North', 'North', 'North']);
    expect(notes).toMatchObject([{ row: 3, message: expect.stringContaining('1 more row') }]);
  });
});
