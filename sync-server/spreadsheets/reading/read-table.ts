import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import { columnsFor, NEEDED_COLUMNS } from '#shared-types/spreadsheets/columns.ts';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import type { Findings } from '../findings.ts';
import { beyondLimit, HEADER_SEARCH_ROWS } from '../limits/beyond-limit.ts';
import { dataRows, isUnitsRow } from './data-rows.ts';
import { isFilled, unreadable, type Cell, type Grid, type GridRow } from './grid.ts';
import { headingReader } from './headings.ts';
import { readDelimited } from './read-delimited.ts';
import { readWorkbook } from './read-workbook.ts';

export interface TableColumn {
  name: string;
  index: number;
  /** As the file writes it, with its unit if that has a row of its own. */
  heading: string;
}

/** The data of a file, under the columns that were recognised. */
export interface Table extends Grid {
  columns: TableColumn[];
}

type ScoreAsHeader = (cells: Cell[]) => number;

/** The kind of file is judged by its content, never by its name. */
export async function readTable(bytes: Buffer, kind: SheetKind, findings: Findings): Promise<Table> {
  const meaningOf = headingReader(kind);
  const score: ScoreAsHeader = (cells) => new Set(cells.flatMap((cell) => meaningOf(cell)?.name ?? [])).size;
  const { rows, separator } = await readGrid(bytes, kind, score, findings);
  if (rows.length === 0) throw unreadable('The file is empty.');
  const header = headerOf(rows, score);
  if (!header) {
    const needed = NEEDED_COLUMNS[kind].map((name) => columnsFor(kind)[name]?.label).join(', ');
    throw unreadable(
      `No column headings for ${kind} were found. The file needs a row of headings, with: ${needed}.`,
    );
  }

  const below = rows.slice(rows.indexOf(header) + 1);
  const units = below[0] && isUnitsRow(below[0].cells) ? below.shift() : undefined;
  const data = dataRows(header, below, findings);
  if (data.length > IMPORT_LIMITS.rows) throw beyondLimit('rows');

  const headed = header.cells.map((cell, index) => ({ index, heading: String(cell), ...meaningOf(cell) }));
  const columns: TableColumn[] = [];
  for (const [name, rivals] of groupBy(headed, (each) => each.name)) {
    const [best, next] = rivals.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
    if (name === undefined || !best) continue;
    if (next && next.rank === best.rank)
      throw unreadable(
        `Columns ${best.index + 1} (“${best.heading}”) and ${next.index + 1} (“${next.heading}”) mean the same. Remove one.`,
      );
    const unit = units?.cells[best.index];
    columns.push({ name, index: best.index, heading: unit ? `${best.heading} (${unit})` : best.heading });
    findings.headings.set(name, best.heading);
  }
  for (const { index, heading } of headed) {
    if (columns.some((column) => column.index === index)) continue;
    if (heading !== '') findings.ignoredColumns.push(heading.slice(0, 100));
    else if (data.some(({ cells }) => isFilled(cells[index] ?? '')))
      findings.ignoredColumns.push(`Column ${index + 1} (no heading)`);
  }
  return { rows: data, separator, columns };
}

function headerOf(rows: GridRow[], score: ScoreAsHeader): GridRow | undefined {
  const scores = rows.slice(0, HEADER_SEARCH_ROWS).map(({ cells }) => score(cells));
  const best = Math.max(0, ...scores);
  return best > 0 ? rows[scores.indexOf(best)] : undefined;
}

async function readGrid(
  bytes: Buffer,
  kind: SheetKind,
  score: ScoreAsHeader,
  findings: Findings,
): Promise<Grid> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === 'd0cf11e0')
    throw unreadable(
      'This is an old .xls file, or one with a password. Save it as .xlsx or CSV, with no password.',
    );
  if (signature !== '504b0304') return readDelimited(bytes, score);

  const sheets = (await readWorkbook(bytes)).filter(({ rows }) => rows.length > 0);
  const fits = sheets.map(({ name, rows }) => {
    const fit = score(headerOf(rows, score)?.cells ?? []);
    return fit > 0 && name.trim().toLowerCase() === kind ? Infinity : fit;
  });
  const chosen = sheets[fits.indexOf(Math.max(...fits))];
  const others = sheets.filter((sheet) => sheet !== chosen).map(({ name }) => `“${name}”`);
  if (others.length > 0)
    findings.note({ message: `Only the sheet “${chosen?.name}” was read, and not ${others.join(', ')}.` });
  return chosen ?? { rows: [] };
}
