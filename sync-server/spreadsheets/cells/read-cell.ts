import { NOT_DONE } from '#shared-types/batches/lab-tests.ts';
import type { CellValues } from '#shared-types/spreadsheets/columns.ts';
import { withoutGuard } from '#shared-types/spreadsheets/csv-text.ts';
import { withoutInvisibles } from '#shared-types/values/invisible-characters.ts';
import { invalid, type CellContext } from './cell-context.ts';
import { FormattedNumber, UncalculatedFormula, type Cell } from './cell.ts';
import { doseUnitOf } from './doses.ts';
import { isRoundedNumber, withoutNumberFormat } from './formatted-number.ts';
import { readDate } from './read-date.ts';
import { readNumber } from './read-number.ts';

const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|####+)$/;
const NOTHING = /^(\p{Pd}+|n\/?a|nan|none|null)$/iu;

const OUTCOMES: [RegExp, CellValues['outcome']][] = [
  [/^(true|t|yes|y|1|pass|passed|ok|[✓✔✅])$/u, 'passed'],
  [/^(fail|failed)$/, 'failed'],
  [/^(false|f|no|n|0)$/, 'no'],
  [NOT_DONE, 'untested'],
];

/** A word from a fixed list, however it was typed. */
function keywordOf(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\.$/, '');
}

/** What people and programs write in a cell that has no value. */
export function saysNothing(text: string): boolean {
  return NOTHING.test(text);
}

export function outcomeOf(text: string): CellValues['outcome'] | undefined {
  return OUTCOMES.find(([pattern]) => pattern.test(keywordOf(text)))?.[1];
}

/** Text as it compares: one form for accents, spaces and line ends. */
export function plainText(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\u00a0/g, ' ')
    .replace(/\r\n?/g, '\n');
}

/** The value of a filled cell, or undefined if it only says that there is none. Throws a `Refusal`. */
export function readCell(cell: Cell, context: CellContext): string | number | undefined {
  const { label, type } = context.column;
  if (cell instanceof UncalculatedFormula)
    throw invalid(
      `${label} is a formula that was never calculated. Open the file in a spreadsheet, and save it`,
    );
  // `="00123"` is how other programs keep a spreadsheet from dropping the zeros.
  const shown = withoutGuard(String(cell).replace(/^="([^"]*)"$/, '$1')).trim();
  if (SPREADSHEET_ERROR.test(shown)) throw invalid(`${label} holds a spreadsheet error`);
  if (type === 'text') return plainText(shown) || undefined;
  const text = withoutInvisibles(shown);
  if (type === 'code') return readCode(cell, text, context) || undefined;

  const isNumeric = type === 'whole' || type === 'dose' || type === 'money';
  // Some formats show zero as a dash, or as nothing.
  if (isNumeric && typeof cell !== 'string') return readNumber(cell, text, context);
  if (text === '') return undefined;
  if (saysNothing(text)) {
    if (isNumeric) context.note('nothing', `“${text}” is read as an empty cell.`);
    return undefined;
  }
  switch (type) {
    case 'address':
      return text;
    case 'status':
      return keywordOf(text);
    case 'unit':
      return doseUnitOf(text) ?? text;
    case 'outcome':
      return readOutcome(text, label);
    case 'date':
      return readDate(cell, text, context);
    default:
      return readNumber(cell, text, context);
  }
}

/** An order number loses a spreadsheet's grouping of digits. A code must match its label, so it is only pointed out. */
function readCode(cell: Cell, text: string, { name, column, note }: CellContext): string {
  const isFormatted = cell instanceof FormattedNumber;
  const held = isFormatted ? cell.value : cell;
  if (isRoundedNumber(text) || (typeof held === 'number' && held >= 1e15))
    throw invalid(
      `A spreadsheet has rounded this ${column.label.toLowerCase()}. Format the column as text and enter it again`,
    );
  if (isFormatted && cell.format.isDate)
    note('date', `The workbook holds ${text} as a date. Check that it is still written as it was typed.`);
  const plain = withoutNumberFormat(text);
  if (plain === text) return text;
  if (name !== 'orderNumber') {
    note('format', `${text} is kept as it is written. If the label says ${plain}, correct the file.`);
    return text;
  }
  note('format', `${text} is read as ${plain}. To keep a number as it is written, put # before it.`);
  return plain;
}

function readOutcome(text: string, label: string): string {
  const outcome = outcomeOf(text);
  if (!outcome) throw invalid(`${label} must be passed, failed or not tested, or true or false`);
  return outcome;
}
