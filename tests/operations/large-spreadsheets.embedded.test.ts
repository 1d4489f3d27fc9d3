import { expect, test } from 'vitest';
import { MEGABYTE } from '#shared-types/spreadsheets/import-protocol.ts';
import { givenThrough, signedInClient } from '#tests/support/api-client.ts';
import { newInstallation } from '#tests/support/installation.ts';
import { importInto } from '#tests/support/spreadsheets.ts';
import { textCell, times, workbookOf } from '#tests/support/workbooks.ts';

const TIMEOUT_MS = 900_000;

async function serverWithHeap(megabytes: number) {
  const shop = await newInstallation();
  return signedInClient((await shop.start({ NODE_OPTIONS: `--max-old-space-size=${megabytes}` })).url);
}

const row = (number: number, cells: string) => `<row r="${number}">${cells}</row>`;
const HEADINGS = row(1, textCell('A1', 'orderNumber'));
/** A sheet with one cell in each of `count` rows, below the headings. */
const column = (count: number, value: (number: number) => number, type = 'n') =>
  HEADINGS + times(count, (n) => row(n + 1, `<c r="A${n + 1}" t="${type}"><v>${value(n)}</v></c>`));
const sheetsWithStray = (count: number, letter: string) =>
  workbookOf(Array(count).fill(HEADINGS + row(1_048_576, textCell(`${letter}1048576`, 'x'))));
const oneLine = () => 'a,'.repeat(12 * MEGABYTE);

function understated(workbook: Buffer) {
  const path = 'xl/worksheets/sheet1.xml';
  workbook.writeUInt32LE(1000, workbook.indexOf(path) - 8);
  workbook.writeUInt32LE(1000, workbook.lastIndexOf(path) - 22);
  return workbook;
}

type Case = [name: string, says: string, file: () => string | Buffer];

const BEYOND_A_LIMIT: Case[] = [
  ['a million rows', 'at most 200,000 rows', () => workbookOf([column(1_000_000, (n) => n)])],
  ['six sheets that reach I1048576', 'at most 10,000,000 cells', () => sheetsWithStray(6, 'I')],
  ['six sheets that reach A1048576', 'at most 1,500,000 rows', () => sheetsWithStray(6, 'A')],
  ['a cell at XFD2', 'at most 200 columns', () => workbookOf([HEADINGS + row(2, textCell('XFD2', 'x'))])],
  ['1,001 sheets', 'at most 1,000 sheets', () => workbookOf(Array(1001).fill(HEADINGS))],
  [
    'a cell of 50 MB',
    'Row 2: A cell must have at most 32,767 characters',
    () => workbookOf([HEADINGS + row(2, textCell('A2', 'x'.repeat(50 * MEGABYTE)))]),
  ],
  ['a sheet of 101 MB', 'unpack to at most 100MB', () => workbookOf([' '.repeat(101 * MEGABYTE)])],
  [
    'the same, with its size understated',
    'unpack to at most 100MB',
    () => understated(workbookOf([' '.repeat(101 * MEGABYTE)])),
  ],
  [
    'a long shared string in every row',
    'unpack to at most 100MB',
    () => workbookOf([column(100_000, () => 0, 's')], `<si><t>${'x'.repeat(30_000)}</t></si>`),
  ],
  [
    'eleven million shared strings',
    'at most 10,000,000 cells',
    () => workbookOf([HEADINGS], '<si/>'.repeat(11_000_000)),
  ],
  ['24 MB in one line', 'Row 1: A row must be at most 1MB', oneLine],
  ['a million lines', 'at most 200,000 rows', () => `orderNumber\n${times(1_000_000, (n) => `${n}\n`)}`],
  ['24 MB of line breaks', 'at most 1,500,000 rows', () => `orderNumber${'\n'.repeat(24 * MEGABYTE)}`],
  ['a line of 201 cells', 'at most 200 columns', () => `orderNumber${',x'.repeat(200)}`],
  ['long rows of commas', 'at most 10,000,000 cells', () => `1${','.repeat(999_999)}\n`.repeat(24)],
  ['a long cell', 'Row 2: A cell must have at most 32,767', () => `orderNumber\n${'x'.repeat(32_768)}`],
  [
    'a quote that is never closed',
    'Row 2: A row must be at most 1MB',
    () => `orderNumber,notes\n1,"Leave${`\n2,${'x'.repeat(200)}`.repeat(120_000)}`,
  ],
  [
    'the same, with doubled quotes after it',
    'Row 2: A row must be at most 1MB',
    () => `orderNumber,notes\n1, "${`${'""'.repeat(100)}\n`.repeat(120_000)}`,
  ],
];

const FAULTY: Case[] = [
  [
    'a million unclosed cells',
    'damaged',
    () => workbookOf([row(1, `<v>1</v>${'<c r="A1">'.repeat(1_000_000)}`)]),
  ],
  [
    'a problem in every row',
    'problems or more',
    () => `orderNumber,quantity\n${times(200_000, (n) => `${n},many\n`)}`,
  ],
];

test('under a 512 MB heap, each file is refused by name', { timeout: TIMEOUT_MS }, async () => {
  const api = await serverWithHeap(512);
  for (const [status, cases] of [
    [413, BEYOND_A_LIMIT],
    [400, FAULTY],
  ] as const) {
    for (const [name, says, file] of cases) {
      const reply = await importInto(api, 'orders', file());
      expect([reply.status, reply.body.message], name).toEqual([status, expect.stringContaining(says)]);
    }
  }

  const file = Buffer.from(oneLine());
  const together = await Promise.all(Array.from({ length: 8 }, () => importInto(api, 'orders', file)));
  expect(together.map(({ status }) => status)).toEqual(Array(8).fill(413));
  expect((await importInto(api, 'orders', 'orderNumber\n1001')).body).toMatchObject({ created: 1 });
});

test('a workbook that outgrows a small heap is refused, and the server works on', async () => {
  const api = await serverWithHeap(160);
  const file = workbookOf([HEADINGS], '<si><t>ab</t></si>'.repeat(4_000_000));
  expect(await importInto(api, 'orders', file)).toMatchObject({
    status: 413,
    body: { message: expect.stringContaining("the server's memory") },
  });
  expect((await importInto(api, 'orders', workbookOf([column(2, (n) => n)]))).body.created).toBe(2);
});

test('100,000 orders are imported under a 512 MB heap', { timeout: TIMEOUT_MS }, async () => {
  const api = await serverWithHeap(512);
  const { batchCode } = await givenThrough(api).batch();
  const valuesOf = (n: number): string[] =>
    n === 1
      ? ['orderNumber', 'batchCode', 'customerName', 'customerEmail', 'orderDate']
      : [`${n}`, batchCode, `Sample Customer ${n}`, `customer${n}@example.com`, '2026-03-14'];
  const cellsOf = (n: number) => valuesOf(n).map((value, index) => textCell(`${'ABCDE'[index]}${n}`, value));

  // With progress, because `fetch` waits only so long for the start of a reply.
  async function outcomeOf(file: string | Buffer, dryRun: boolean): Promise<unknown> {
    const { text } = await importInto(api, 'orders', file, { dryRun, progress: true });
    return JSON.parse(text.trimEnd().split('\n').at(-1)!);
  }
  const all = { report: { created: 100_000 } };
  const workbook = workbookOf([times(100_001, (n) => row(n, cellsOf(n).join('')))]);
  expect(await outcomeOf(workbook, true)).toMatchObject(all);
  const csv = times(100_001, (n) => `${valuesOf(n).join(',')}\n`);
  expect(await outcomeOf(csv, false)).toMatchObject(all);
});
