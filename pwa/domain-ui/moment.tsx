import type { ReactElement } from 'react';
import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';
import { useSettings } from '../data/use-settings.ts';

/** "06/15/2026 2:05 PM" */
export function formatMoment(instant: string, timeZone: string): string {
  const time = new Date(instant).toLocaleTimeString('en-US', { timeZone, timeStyle: 'short' });
  return `${formatDate(dateIn(timeZone, instant))} ${time}`;
}

/** An instant by the shop's clock, so that it reads the same on every screen and device. */
export function Moment({ at }: { at: string }): ReactElement {
  return <time dateTime={at}>{formatMoment(at, useSettings().timeZone)}</time>;
}
