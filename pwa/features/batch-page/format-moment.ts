import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';

/** "06/15/2026 2:05 PM" */
export function formatMoment(instant: string, timeZone: string): string {
  const time = new Date(instant).toLocaleTimeString('en-US', { timeZone, timeStyle: 'short' });
  return `${formatDate(dateIn(timeZone, instant))} ${time}`;
}
