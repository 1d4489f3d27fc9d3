import { useMemo } from 'react';
import { configuredPublicUrl, DEFAULT_SETTINGS, type Settings } from '#shared-types/settings/settings.ts';
import { dateIn, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { useMinute } from './use-minute.ts';
import { useTable } from './use-table.ts';

export function useSettings(): Settings {
  return useTable('settings')?.get(DEFAULT_SETTINGS.id) ?? DEFAULT_SETTINGS;
}

/** Today in the shop's time zone. */
export function useToday(): CalendarDate {
  const [{ timeZone }, minute] = [useSettings(), useMinute()];
  return useMemo(() => dateIn(timeZone, new Date(minute)), [timeZone, minute]);
}

/** The address that goes into QR codes, or the empty string until one is set. */
export function usePublicUrl(): string {
  return configuredPublicUrl(useSettings());
}
