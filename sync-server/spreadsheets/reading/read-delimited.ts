import Papa from 'papaparse';
import { IMPORT_LIMITS, MEGABYTE } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit, HEADER_SEARCH_ROWS } from '../limits/beyond-limit.ts';
import { measureText } from '../limits/measure-text.ts';
import { decodeText } from './decode-text.ts';
import { rowAdder, unreadable, type Cell, type Grid, type GridRow } from './grid.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
const SLICE_LENGTH = 256 * 1024;

/** Reads CSV or TSV. The separator is the one under which some row scores best as the headings. */
export async function readDelimited(bytes: Buffer, scoreAsHeader: (cells: Cell[]) => number): Promise<Grid> {
  measureText(bytes);
  const whole = decodeText(bytes);
  const stated = SEPARATOR_LINE.exec(whole);
  const text = whole.slice(stated?.[0].length);
  const score = (delimiter: string): number => {
    const start = tightenQuotes(text.slice(0, SLICE_LENGTH), delimiter).trimStart();
    const { data } = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: HEADER_SEARCH_ROWS });
    return Math.max(0, ...data.map(scoreAsHeader));
  };
  const scores = SEPARATORS.map(score);
  const separator = stated?.[1] ?? SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',';
  return { separator, rows: await parseInSlices(tightenQuotes(text, separator), separator) };
}

/** `a, "b, c"` has two cells, but the parser sees a quote only straight after a separator. */
function tightenQuotes(text: string, separator: string): string {
  if (!SEPARATORS.includes(separator) || !text.includes(' "')) return text;
  // Bounded, because each repeat takes room on the matcher's stack.
  const quotedCell = `"[^"]*(?:""[^"]*){0,${IMPORT_LIMITS.cellCharacters}}"`;
  return text.replace(new RegExp(`(^|[${separator}]) *(${quotedCell})`, 'gm'), '$1$2');
}

/** Other requests are served between slices. */
function parseInSlices(text: string, delimiter: string): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  const addRow = rowAdder();
  let [rowCount, taken] = [0, 0];
  function take({ data, errors, meta }: Papa.ParseResult<string[]>): void {
    // A fault beyond the last whole row is only the cut between two slices.
    const fault = errors.find(({ type, row = 0 }) => type === 'Quotes' && row < data.length);
    if (fault) {
      throw unreadable(
        `Row ${rowCount + (fault.row ?? 0) + 1} has a quotation mark that is not closed. Inside a quoted cell, write it twice ("").`,
      );
    }
    for (const cells of data) addRow(rows, ++rowCount, cells);
    // The parser reads an unfinished row again with each slice.
    if ((taken += SLICE_LENGTH) - meta.cursor > IMPORT_LIMITS.rowMegabytes * MEGABYTE + SLICE_LENGTH)
      throw beyondLimit('rowMegabytes', rowCount + 1);
  }
  return new Promise((resolve, reject) => {
    Papa.parse<string[]>(text, {
      delimiter,
      newline: '\n',
      chunkSize: SLICE_LENGTH,
      chunk(result: Papa.ParseResult<string[]>, parser: Papa.Parser) {
        parser.pause();
        try {
          take(result);
          setImmediate(() => parser.resume());
        } catch (error) {
          reject(error);
        }
      },
      complete: () => resolve(rows),
    });
  });
}
