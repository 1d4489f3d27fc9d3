import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SHEET_KINDS, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { Remark } from '#shared-types/spreadsheets/import-protocol.ts';
import { exportFrom, importInto, startStockedShop } from '#tests/support/spreadsheets.ts';
import { textCell, workbookOf } from '#tests/support/workbooks.ts';

const RUNS = 40;

/** The headings, and a sound row that can be found again by its mark. The last column takes any text. */
const TABLES: Record<SheetKind, [headings: string, rowOf: (mark: string) => string]> = {
  peptides: ['Name,Dose,Unit,Remarks', (mark) => `${mark},5,mg,`],
  batches: [
    'Code,Peptide,Seller,Price,Qty,Mfg,Expiry,Lab',
    (mark) => `${mark},BPC-157,North,4.50,30,2026-01-15,2028-01-15,`,
  ],
  inventory: ['Batch,Peptide,Stock,Notes', (mark) => `${mark},BPC-157,12,`],
  orders: ['Order,Batch,Qty,Notes', (mark) => `${mark},00123,2,`],
};

type Untidy = (cells: string[], column: number) => string[];
const ending =
  (text: string): Untidy =>
  (cells) =>
    cells.with(-1, text);
const inCell =
  (text: string): Untidy =>
  (cells, column) =>
    cells.with(1 + (column % (cells.length - 1)), text);

/** What people do to a row. A text file gets these cells with no quotes added. */
const UNTIDY: Record<string, Untidy> = {
  ditto: ending('"'),
  dittoWithin: inCell('"'),
  openQuote: ending('"Fragile'),
  inches: ending('Box of 12"'),
  twoLines: ending('"Cold pack,\nsignature"'),
  blank: inCell(''),
  nothing: inCell('n/a'),
  wrong: inCell('#REF!'),
  short: (cells) => cells.slice(0, -1),
  long: (cells) => [...cells, 'spare'],
  alone: (cells) => cells.slice(0, 1),
  likeANote: ([mark]) => [`Note: ${mark} is to follow`],
  likeATotal: () => ['Total', '', '12'],
};

const untidyFile = fc.record({
  rows: fc.array(
    fc.record({
      untidy: fc.option(fc.constantFrom(...Object.keys(UNTIDY)), { freq: 2, nil: undefined }),
      column: fc.nat(10),
      isAfterGap: fc.boolean(),
    }),
    { minLength: 2, maxLength: 6 },
  ),
  /** A sort can leave the headings below some of the rows. */
  rowsAboveHeadings: fc.constantFrom(0, 0, 0, 1),
  separator: fc.constantFrom(',', ';', '\t', 'workbook'),
});

function write(lines: string[][], separator: string) {
  if (separator !== 'workbook') return lines.map((cells) => cells.join(separator)).join('\r\n');
  const cellsOf = (cells: string[], row: number) =>
    cells.map((text, column) => textCell('ABCDEFGHI'[column]! + row, text)).join('');
  return workbookOf([lines.map((cells, index) => `<row>${cellsOf(cells, index + 1)}</row>`).join('')]);
}

test.each(SHEET_KINDS)('every row of a file of %s is imported or reported', async (kind) => {
  const { api } = await startStockedShop();
  const [headings, rowOf] = TABLES[kind];
  const seen = { imported: 0, reported: 0 };
  let marks = 0;

  const holds = fc.asyncProperty(untidyFile, async ({ rows, rowsAboveHeadings, separator }) => {
    const lines: string[][] = [];
    const rowOfMark = new Map<string, number>();
    for (const [index, { untidy, column, isAfterGap }] of rows.entries()) {
      if (index === rowsAboveHeadings) lines.push(headings.split(','));
      if (isAfterGap) lines.push([]);
      const mark = `M${++marks}Z`;
      const cells = rowOf(mark).split(',');
      rowOfMark.set(mark, lines.push(untidy ? UNTIDY[untidy]!(cells, column) : cells));
    }
    const file = write(lines, separator);

    // As a person would, it leaves out the rows that have problems, and tries again.
    let reply = await importInto(api, kind, file);
    const skipRows = (reply.body.problems as Remark[] | undefined)?.flatMap(({ row }) => row ?? []);
    if (skipRows) reply = await importInto(api, kind, file, { skipRows: JSON.stringify(skipRows) });
    const saved = await exportFrom(api, kind);
    // A mark counts only as a record's own name, code or number, and not inside another's text.
    const isSaved = (mark: string) =>
      new RegExp(`^(BPC-157,10,mg,)?${mark},`, 'm').test(saved.replace(/"[^"]*"/g, ''));

    if (reply.status !== 200) {
      expect([reply.status, reply.body.message]).toEqual([400, expect.stringMatching(/row \d/i)]);
      expect([...rowOfMark.keys()].filter(isSaved)).toEqual([]);
      return;
    }
    const notes: Remark[] = reply.body.notes;
    for (const [mark, number] of rowOfMark) {
      const isReported = notes.some(
        ({ row, message }) => message.includes(mark) || (row === number && message.startsWith('Skipped')),
      );
      expect(isSaved(mark) || isReported, `${mark} of\n${write(lines, ',').toString()}`).toBe(true);
      seen[isSaved(mark) ? 'imported' : 'reported']++;
    }
  });
  await fc.assert(holds, { seed: 13 + SHEET_KINDS.indexOf(kind), numRuns: RUNS });
  // Refusing everything would also lose no row.
  expect(seen.imported).toBeGreaterThan(RUNS);
  expect(seen.reported).toBeGreaterThan(RUNS / 4);
});
