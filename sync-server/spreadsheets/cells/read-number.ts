import { round } from 'numfmt';
import { centsToDecimal } from '#shared-types/values/money.ts';
import { figureIn, UNITS_BESIDE, valueOf, valueUnder } from '#shared-types/values/numbers.ts';
import { invalid, type CellContext } from './cell-context.ts';
import { FormattedNumber, type Cell } from './cell.ts';
import { doseUnitOf } from './doses.ts';

/** How a spreadsheet writes no money in its accounting format. */
const ZERO_AMOUNT = /^([$€£] *-|- *[$€£])$/;

/** A count, a dose, or an amount in cents. `text` is what the cell shows. */
export function readNumber(cell: Cell, text: string, context: CellContext): number {
  const { column, note } = context;
  const value =
    typeof cell === 'number'
      ? cell
      : cell instanceof FormattedNumber
        ? heldNumber(cell, text, context)
        : writtenNumber(text, context);
  if (column.type !== 'money') return value;
  const cents = Math.round(round(value, 2) * 100);
  if (cents / 100 !== value) note('rounded', `${value} is rounded to ${centsToDecimal(cents)}.`);
  return cents;
}

/** The unit or currency that a cell shows beside its number. */
export function unitIn(text: string): string {
  return figureIn(text)?.unit ?? text.replace(/[\d\s.,'()/+-]/g, '').toLowerCase();
}

function notANumber({ column: { label, type } }: CellContext): Error {
  return invalid(`${label} must be ${type === 'money' ? 'an amount' : 'a number'}`);
}

function isKnownUnit(unit: string, { column: { type } }: CellContext): boolean {
  return type === 'whole' || type === 'money' ? UNITS_BESIDE[type].test(unit) : !unit || !!doseUnitOf(unit);
}

/** A format may hide decimals. They are dropped from a count, and kept in a dose or a price. */
function heldNumber({ value, format }: FormattedNumber, text: string, context: CellContext): number {
  if (format.isDate || !isKnownUnit(unitIn(text), context)) throw notANumber(context);
  const { type } = context.column;
  const isShownAs = (number: number): boolean => {
    const { digits = '' } = figureIn(text.replace(/[()]|(?<=\D) +/g, '')) ?? {};
    const readings = [valueUnder('.', digits), valueUnder(',', digits)];
    return digits === '' || readings.some((each) => Math.abs(each ?? Number.NaN) === Math.abs(number));
  };
  if (isShownAs(type === 'money' ? round(value, 2) : value)) return value;
  const read = type === 'whole' && isShownAs(round(value)) ? round(value) : value;
  context.note('hidden decimals', `The cell shows ${text} and holds ${value}. It is read as ${read}.`);
  return read;
}

function writtenNumber(text: string, context: CellContext): number {
  const { label, type } = context.column;
  if (type === 'money' && ZERO_AMOUNT.test(text)) return 0;
  // The same format pads with spaces, and puts what is below zero in brackets.
  const plain = text.replace(/ {2,}/g, ' ').replace(/^\((.*)\)$/, '-$1');
  const figure = figureIn(plain);
  if (!figure || !isKnownUnit(figure.unit, context)) throw notANumber(context);
  const { decimalMark } = context.conventions;
  const value = valueOf(figure, { subject: label, isCount: type === 'whole', decimalMark });
  if (value === undefined) throw notANumber(context);
  return value;
}
