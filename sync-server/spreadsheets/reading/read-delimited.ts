import Papa from 'papaparse';
import { IMPORT_LIMITS, MEGABYTE, type Encoding } from '#shared-types/spreadsheets/import-protocol.ts';
import type { Findings } from '../findings.ts';
import { beyondLimit, HEADER_SEARCH_ROWS } from '../limits/beyond-limit.ts';
import { measureText } from '../limits/measure-text.ts';
import { decodeText } from './decode-text.ts';
import { rowAdder, unreadable, type Grid, type GridRow, type ScoreAsHeader } from './grid.ts';
import { reportSwallowedRows } from './swallowed-rows.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
const SLICE_LENGTH = 256 * 1024;

/** Reads CSV or TSV. The separator is the one under which some row scores best as the headings. */
export async function readDelimited(
  bytes: Buffer,
  encoding: Encoding | undefined,
  scoreAsHeader: ScoreAsHeader,
  findings: Findings,
): Promise<Grid> {
  measureText(bytes);
  const whole = await decodeText(bytes, encoding, findings);
  const stated = SEPARATOR_LINE.exec(whole);
  const text = whole.slice(stated?.[0].length);
  const [layout = { separator: ',', width: 0 }] = (stated?.slice(1) ?? SEPARATORS)
    .flatMap((separator) => {
      const start = tightenQuotes(text.slice(0, SLICE_LENGTH), separator).trimStart();
      const options = { delimiter: separator, newline: '\n', preview: HEADER_SEARCH_ROWS } as const;
      const { data } = Papa.parse<string[]>(start, options);
      return data.map((cells) => ({ separator, width: cells.length, score: scoreAsHeader(cells) }));
    })
    .sort((a, b) => b.score - a.score);

  const { separator } = layout;
  const rows: GridRow[] = [];
  const addRow = rowAdder();
  await parseInSlices(tightenQuotes(text, separator), separator, (number, cells) => {
    addRow(rows, { number, cells });
    reportSwallowedRows(number, cells, layout, findings);
  });
  return { separator, rows };
}

/** `a, "b, c"` has two cells, but the parser sees a quote only straight after a separator. */
function tightenQuotes(text: string, separator: string): string {
  if (!SEPARATORS.includes(separator) || !text.includes(' "')) return text;
  // Bounded, because each repeat takes room on the matcher's stack.
  const quotedCell = `"[^"]*(?:""[^"]*){0,${IMPORT_LIMITS.cellCharacters}}"`;
  return text.replace(new RegExp(`(^|[${separator}]) *(${quotedCell})`, 'gm'), '$1$2');
}

/** Other requests are served between slices. */
function parseInSlices(
  text: string,
  delimiter: string,
  onRow: (number: number, cells: string[]) => void,
): Promise<void> {
  let [rowCount, taken] = [0, 0];
  function take({ data, errors, meta }: Papa.ParseResult<string[]>): void {
    // A fault beyond the last whole row is only the cut between two slices.
    const fault = errors.find(({ type, row = 0 }) => type === 'Quotes' && row < data.length);
    if (fault) {
      throw unreadable(
        `Row ${rowCount + (fault.row ?? 0) + 1} has a quotation mark that is not closed. Inside a quoted cell, write it twice ("").`,
      );
    }
    for (const cells of data) onRow(++rowCount, cells);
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
      complete: () => resolve(),
    });
  });
}
