import { isCalendarDate } from '#shared-types/values/calendar-date.ts';

export type Order = 'day first' | 'month first';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = `(${MONTHS.join('|')})[a-z]*\\.?`;
const YEAR = String.raw`(20\d\d|\d\d)(?![\d:])`;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* /i;
const YEAR_FIRST = /^(20\d\d)[-./](\d\d?)[-./](\d\d?)(?!\d)/;
const DAY_THEN_NAME = new RegExp(String.raw`^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?${MONTH}[-/, ]*${YEAR}`, 'i');
const NAME_THEN_DAY = new RegExp(String.raw`^${MONTH}[-/ ]?(\d\d?)(?:st|nd|rd|th)?[-/, ]+${YEAR}`, 'i');
export const NUMBERS = new RegExp(String.raw`(?<![\w./-])(\d\d?)([-./])(\d\d?)\2${YEAR}`, 'g');

/** The date that a text starts with. Without an order, 03/04/2026 is none. */
export function dateOf(printed: string, order: Order | undefined): string | null {
  const text = printed.replace(WEEKDAY, '');
  const monthOf = (name = ''): number => MONTHS.indexOf(name.toLowerCase()) + 1;
  let parts = YEAR_FIRST.exec(text);
  if (parts) return calendarDate(parts[1], parts[2], parts[3]);
  if ((parts = DAY_THEN_NAME.exec(text))) return calendarDate(parts[3], monthOf(parts[2]), parts[1]);
  if ((parts = NAME_THEN_DAY.exec(text))) return calendarDate(parts[3], monthOf(parts[1]), parts[2]);
  const [numbers] = text.matchAll(NUMBERS);
  if (numbers?.index !== 0) return null;
  const [, first, , second, year] = numbers;
  if (order === 'day first') return calendarDate(year, second, first);
  return order || Number(first) === Number(second) ? calendarDate(year, first, second) : null;
}

function calendarDate(year = '', month: string | number = '', day = ''): string | null {
  const date = `${year.padStart(4, '20')}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return isCalendarDate(date) ? date : null;
}
