import type { RowSource } from '#shared-types/commands/row-source.ts';
import { readSettings } from '#shared-types/settings/settings.ts';
import { dateIn, type CalendarDate } from '#shared-types/values/calendar-date.ts';

export async function shopToday(source: RowSource, now: Date | string): Promise<CalendarDate> {
  return dateIn((await readSettings(source)).timeZone, now);
}
