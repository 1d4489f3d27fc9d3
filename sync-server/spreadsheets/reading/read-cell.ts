import { NOT_DONE } from '#shared-types/batches/lab-tests.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { DOSE_UNITS } from '#shared-types/peptides/peptide.ts';
import type { CellValues, Column } from '#shared-types/spreadsheets/columns.ts';
import { withoutGuard } from '#shared-types/spreadsheets/csv-text.ts';
import { parseCents } from '#shared-types/values/money.ts';
import type { Conventions } from './conventions.ts';
import { dateReadings } from './dates.ts';
import { isRoundedNumber } from './formatted-number.ts';
import type { Cell } from './grid.ts';
import { figureIn, valueUnder } from '#shared-types/values/numbers.ts';

const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!|####+)$/;
const NOTHING = /^(\p{Pd}+|n\/?a|nan|none|null)$/iu;

const OUTCOMES: [RegExp, CellValues['outcome']][] = [
  [/^(true|t|yes|y|1|pass|passed|ok|[✓✔✅])$/u, 'passed'],
  [/^(fail|failed)$/, 'failed'],
  [/^(false|f|no|n|0)$/, 'no'],
  [NOT_DONE, 'untested'],
];

const UNITS_BESIDE = {
  whole: /^(|vials?|pcs?|pieces?|units?|ea|each|x)$/,
  money: /^(|(us)?\$|[€£]|usd|eur|gbp)$/,
};

function invalid(message: string): Refusal {
  return new Refusal('invalid', message);
}

/** A word from a fixed list, however it was typed. */
function keywordOf(cell: Cell): string {
  return String(cell).normalize('NFKC').toLowerCase().replace(/\.$/, '');
}

/** What people and programs write in a cell that has no value. */
export function saysNothing(text: string): boolean {
  return NOTHING.test(text);
}

export function doseUnitOf(word: string): string | undefined {
  const keyword = keywordOf(word).replace(/^[μu]g$/, 'mcg');
  return DOSE_UNITS.find((unit) => unit.toLowerCase() === keyword);
}

export function outcomeOf(cell: Cell): CellValues['outcome'] | undefined {
  return OUTCOMES.find(([pattern]) => pattern.test(keywordOf(cell)))?.[1];
}

/** Text as it compares: one form for accents, spaces and line ends. */
export function plainText(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\u00a0/g, ' ')
    .replace(/\r\n?/g, '\n');
}

/** The value of a filled cell, or undefined if it only says that there is none. Throws a `Refusal`. */
export function readCell(cell: Cell, column: Column, conventions: Conventions): string | number | undefined {
  // `="00123"` is how other programs keep a spreadsheet from dropping the zeros.
  const text = withoutGuard(String(cell).replace(/^="([^"]*)"$/, '$1')).trim();
  if (SPREADSHEET_ERROR.test(text)) throw invalid(`${column.label} holds a spreadsheet error`);
  if (text === '') return undefined;
  switch (column.type) {
    case 'text':
      return plainText(text);
    case 'code':
      if (isRoundedNumber(text) || (typeof cell === 'number' && cell >= 1e15))
        throw invalid(
          `A spreadsheet has rounded this ${column.label.toLowerCase()}. Format the column as text and enter it again`,
        );
      return text;
    case 'address':
      return saysNothing(text) ? undefined : text;
    case 'status':
      return keywordOf(text);
    case 'unit':
      return doseUnitOf(text) ?? text;
    case 'outcome':
      return saysNothing(text) ? undefined : readOutcome(text, column);
    case 'date':
      return saysNothing(text) ? undefined : readDate(text, column, conventions);
    case 'money':
      return parseCents(String(typeof cell === 'number' ? cell : readNumber(text, column, conventions)));
    default:
      return typeof cell === 'number' ? cell : readNumber(text, column, conventions);
  }
}

function readOutcome(text: string, { label }: Column): string {
  const outcome = outcomeOf(text);
  if (!outcome) throw invalid(`${label} must be passed, failed or not tested, or true or false`);
  return outcome;
}

function readDate(text: string, { label }: Column, { dateOrder }: Conventions): string {
  const readings = dateReadings(text);
  const anyWay = readings.mdy ?? readings.dmy;
  if (!anyWay)
    throw invalid(`${label} must be a real date with a day, a month and a year, such as 2027-03-01`);
  const date = dateOrder ? readings[dateOrder] : anyWay;
  if (!date) throw invalid(`${label} is not a date with the ${dateOrder === 'mdy' ? 'month' : 'day'} first`);
  return date;
}

function readNumber(text: string, { label, type }: Column, { decimalMark }: Conventions): number {
  const { digits = '?', unit = '' } = figureIn(text) ?? {};
  const [withPoint, withComma] = [valueUnder('.', digits), valueUnder(',', digits)];
  const value = withPoint ?? withComma;
  const isKnownUnit =
    type === 'whole' || type === 'money' ? UNITS_BESIDE[type].test(unit) : !unit || doseUnitOf(unit);
  if (value === undefined || !isKnownUnit)
    throw invalid(`${label} must be ${type === 'money' ? 'an amount' : 'a number'}`);
  if (withComma === undefined || withComma === value) return value;

  // Only the likes of 1,200 and 1.200 are left.
  if (decimalMark) return decimalMark === '.' ? value : withComma;
  if (unit.includes('$')) return value;
  const [small, large] = [Math.min(value, withComma), Math.max(value, withComma)];
  if (type === 'whole' && !digits.endsWith('.000')) return large;
  throw invalid(
    `${label} could mean ${large} or ${small}. Write ${large}, or ${small.toFixed(Number.isInteger(small * 100) ? 2 : 4)}`,
  );
}
