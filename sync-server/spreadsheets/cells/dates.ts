import { format } from 'numfmt';
import type { DateOrder } from '#shared-types/spreadsheets/import-protocol.ts';
import { isCalendarDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME =
  /(t|,? (at )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|[a-z]{3,4})? ?([-+]\d\d(:?\d\d)?)?$/;

/** What a cell means with the month first and with the day first. Most spellings mean the same both ways. */
type DateReadings = Record<DateOrder, CalendarDate | undefined>;

/** A time of day is dropped: the date stays the one that is written. Its year may be beyond the shop's bounds. */
export function dateReadings(written: string): DateReadings {
  const both = (date?: CalendarDate): DateReadings => ({ mdy: date, dmy: date });
  if (isCalendarDate(written)) return both(written);
  if (written.length > 60) return both();
  const text = written.normalize('NFKC').toLowerCase().replace(WEEKDAY, '').replace(TIME, '');
  if (/^[2-7]\d{4}([.,]\d+)?$/.test(text)) return both(dateOfSerial(Number.parseInt(text)));

  const parts =
    /^(\d{4})(\d\d)(\d\d)$/.exec(text)?.slice(1) ?? partsOf(text.replace(/(?<=\d)(st|nd|rd|th)\b( of)?/, ''));
  const [first = '', second = '', third = ''] = parts;
  if (parts.length !== 3) return both();
  if (/^\d{4}$/.test(first)) return both(dateOf(first, second, third));
  const readings = { mdy: dateOf(third, first, second), dmy: dateOf(third, second, first) };
  return /[a-z]/.test(first + second) ? both(readings.mdy ?? readings.dmy) : readings;
}

/** Spreadsheets count days. */
export function dateOfSerial(serial: number): CalendarDate {
  return format('yyyy-mm-dd', serial);
}

/** The first day of a month that is written with its year and no day: `Mar-28`, `03/2028` or `2028-03`. */
export function monthIn(written: string): CalendarDate | undefined {
  const [first = '', second = '', third] = partsOf(written.normalize('NFKC').toLowerCase());
  // `3.28` is likelier an amount in the wrong column.
  if (third !== undefined || /^\d+[.,]\d\d$/.test(written)) return undefined;
  return /^\d{4}$/.test(first) ? dateOf(first, second, '1') : dateOf(second, first, '1');
}

export function lastOfMonth(date: CalendarDate): CalendarDate {
  const days = new Date(Date.UTC(Number(date.slice(0, 4)), Number(date.slice(5, 7)), 0)).getUTCDate();
  return date.slice(0, 8) + days;
}

function partsOf(text: string): string[] {
  return text.match(/\d+|[^\d\s,./'’\p{Pd}]+/gu) ?? [];
}

function dateOf(year: string, month: string, day: string): CalendarDate | undefined {
  const named = month.length < 3 ? 0 : MONTHS.findIndex((name) => name.toLowerCase().startsWith(month)) + 1;
  const fullYear = year.length === 2 ? `${year < '90' ? 20 : 19}${year}` : year;
  const date = `${fullYear}-${String(named || month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return /^\d{4}-\d\d-\d\d$/.test(date) && new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}

/** "November 1, 2026", which nobody can read two ways. */
export function spellDate(date: CalendarDate): string {
  return `${MONTHS[Number(date.slice(5, 7)) - 1]} ${Number(date.slice(8))}, ${date.slice(0, 4)}`;
}
