import type { RowSource } from '../commands/row-source.ts';
import { dateIn, type CalendarDate } from '../values/calendar-date.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

export async function readSettings(source: RowSource): Promise<Settings> {
  return (await source.get('settings', DEFAULT_SETTINGS.id)) ?? DEFAULT_SETTINGS;
}

/** The day on the shop's calendar at that moment. */
export async function shopToday(source: RowSource, now: Date | string): Promise<CalendarDate> {
  return dateIn((await readSettings(source)).timeZone, now);
}
