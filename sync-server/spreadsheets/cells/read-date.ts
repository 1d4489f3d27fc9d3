import { isCalendarDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { invalid, type CellContext } from './cell-context.ts';
import { FormattedNumber, type Cell } from './cell.ts';
import { dateOfSerial, dateReadings, lastOfMonth, monthIn, spellDate } from './dates.ts';

/** `text` is what the cell shows. The column's rule judges the bounds. */
export function readDate(cell: Cell, text: string, context: CellContext): CalendarDate {
  const { name, column, conventions } = context;
  if (cell instanceof FormattedNumber && cell.format.isDate) return readSerial(cell, text, context);

  const readings = dateReadings(text);
  const anyWay = readings.mdy ?? readings.dmy;
  if (anyWay) {
    const { dateOrder } = conventions;
    const date = dateOrder ? readings[dateOrder] : anyWay;
    if (date) return date;
    throw invalid(`${column.label} is not a date with the ${dateOrder === 'mdy' ? 'month' : 'day'} first`);
  }
  // Labels and suppliers give these two by the month.
  const month = name === 'expiryDate' || name === 'manufactureDate' ? monthIn(text) : undefined;
  if (month) return withNote(dayOfMonth(month, name), `“${text}” has no day`, context);
  throw invalid(`${column.label} must be a real date with a day, a month and a year, such as 2027-03-01`);
}

function readSerial({ value, format }: FormattedNumber, text: string, context: CellContext): CalendarDate {
  const date = dateOfSerial(value);
  const { year, month, day } = format.shows;
  // Day 1 is 1 January 1900, so a year or a time that was typed into a date cell lands soon after it.
  if (value < 10_000)
    throw invalid(`${context.column.label} holds the number ${value}, which is no likely date`);
  if (!isCalendarDate(date) || (year && month && day)) return date;
  return year && month
    ? withNote(dayOfMonth(date, context.name), `“${text}” has no day`, context)
    : withNote(date, `“${text}” does not show the whole date that the workbook holds`, context);
}

/** An expiry given as a month means that month's last day. */
function dayOfMonth(date: CalendarDate, name: string): CalendarDate {
  return name === 'expiryDate' ? lastOfMonth(date) : date;
}

function withNote(date: CalendarDate, lack: string, { note }: CellContext): CalendarDate {
  note('part of a date', `${lack}, and is read as ${spellDate(date)}.`);
  return date;
}
