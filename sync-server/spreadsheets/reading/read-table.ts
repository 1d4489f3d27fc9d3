import { Refusal } from '#shared-types/commands/refusal.ts';
import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { IMPORT_LIMITS, type ReadingChoices } from '#shared-types/spreadsheets/import-protocol.ts';
import type { Findings } from '../findings.ts';
import { beyondLimit, HEADER_SEARCH_ROWS } from '../limits/beyond-limit.ts';
import { readWorkbook, type Sheet } from '../workbook/read-workbook.ts';
import { dataRows, isUnitsRow, reportSkipped } from './data-rows.ts';
import { isFilled, unreadable, type Grid, type GridRow, type ScoreAsHeader } from './grid.ts';
import { headingReader } from './headings.ts';
import { matchColumns, type TableColumn } from './match-columns.ts';
import { readDelimited } from './read-delimited.ts';

/** The data of a file, under the columns that are read. */
export interface Table extends Grid {
  columns: TableColumn[];
}

export async function readTable(
  bytes: Buffer,
  kind: SheetKind,
  choices: ReadingChoices,
  findings: Findings,
): Promise<Table> {
  const score = headerScorer(kind);
  const { rows, separator } = await readGrid(bytes, kind, choices, findings);
  const header = headerOf(rows, score);
  if (!header) throw unreadable('The file is empty.');
  if (score(header.cells) < 1)
    findings.note({
      row: header.number,
      message: 'This row is taken for the headings, and is not imported.',
    });
  // A sheet's cells cannot shift, so one beyond the last heading is only in a column that has none.
  if (separator === undefined)
    for (const { cells } of rows) while (header.cells.length < cells.length) header.cells.push('');

  const below = rows.slice(rows.indexOf(header) + 1);
  for (const row of rows.slice(0, rows.indexOf(header))) reportSkipped(row, 'above the headings', findings);
  const units = below[0] && isUnitsRow(below[0].cells) ? below.shift() : undefined;
  if (units) reportSkipped(units, 'the units of the headings', findings);
  const data = dataRows(header, below, new Set(choices.skipRows), findings);
  if (data.length > IMPORT_LIMITS.rows) throw beyondLimit('rows');

  const headed = { headings: header.cells, units: units?.cells ?? [], rows: data };
  return { rows: data, separator, columns: matchColumns(kind, headed, choices.columns ?? {}, findings) };
}

/** The number of columns that a row names. Below 1 it names none, and the fullest row is the likeliest. */
function headerScorer(kind: SheetKind): ScoreAsHeader {
  const meaningOf = headingReader(kind);
  return (cells) =>
    new Set(cells.flatMap((cell) => meaningOf(cell)?.name ?? [])).size ||
    1 - 1 / (1 + cells.filter(isFilled).length);
}

function headerOf(rows: GridRow[], score: ScoreAsHeader): GridRow | undefined {
  const scores = rows.slice(0, HEADER_SEARCH_ROWS).map(({ cells }) => score(cells));
  return rows[scores.indexOf(Math.max(...scores))];
}

/** The kind of file is judged by its content, never by its name. */
async function readGrid(
  bytes: Buffer,
  kind: SheetKind,
  choices: ReadingChoices,
  findings: Findings,
): Promise<Grid> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === 'd0cf11e0')
    throw unreadable(
      'This is an old .xls file, or one with a password. Save it as .xlsx or CSV, with no password.',
    );
  if (signature !== '504b0304') return readDelimited(bytes, choices.encoding, headerScorer(kind), findings);

  const sheets = await readWorkbook(bytes);
  const chosen = choices.sheet === undefined ? likeliest(sheets, kind) : named(sheets, choices.sheet);
  if (!chosen) return { rows: [] };
  findings.reading.sheet = { name: chosen.name, among: sheets.map(({ name }) => name) };
  const others = sheets.filter((sheet) => sheet !== chosen);
  if (others.length > 0)
    findings.note({ message: `Only the sheet “${chosen.name}” was read, and not ${namesOf(others)}.` });
  return chosen;
}

/** Of the sheets with known headings: one that can be seen, then one named after the kind, then the best fit. */
function likeliest(sheets: Sheet[], kind: SheetKind): Sheet | undefined {
  const score = headerScorer(kind);
  const fits = sheets.map(({ name, rows, isHidden }) => {
    const fit = score(headerOf(rows, score)?.cells ?? []);
    if (fit < 1) return fit;
    return fit + (isHidden ? 0 : 2000) + (name.trim().toLowerCase() === kind ? 1000 : 0);
  });
  return sheets[fits.indexOf(Math.max(...fits))];
}

function named(sheets: Sheet[], name: string): Sheet {
  const sheet = sheets.find((each) => each.name === name);
  if (!sheet) throw new Refusal('invalid', `The sheet must be one of: ${namesOf(sheets)}`, 'sheet');
  return sheet;
}

function namesOf(sheets: Sheet[]): string {
  return sheets.map(({ name }) => `“${name}”`).join(', ');
}
