import type { RowSource } from '../commands/row-source.ts';
import { dateIn, type CalendarDate } from '../values/calendar-date.ts';
import { readSettings } from './settings.ts';

/** The day on the shop's calendar at that moment. */
export async function shopToday(source: RowSource, now: Date | string): Promise<CalendarDate> {
  return dateIn((await readSettings(source)).timeZone, now);
}
