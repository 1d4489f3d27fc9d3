import type { Knex } from 'knex';
import type { Settings } from '#shared-types/settings/settings.ts';
import { dateIn, type CalendarDate } from '#shared-types/values/calendar-date.ts';

/** What every question of one customer's request is answered from. */
export interface Visit {
  db: Knex;
  settings: Settings;
  /** In the shop's time zone. */
  today: CalendarDate;
}

export function visitOf(db: Knex, settings: Settings, now: Date): Visit {
  return { db, settings, today: dateIn(settings.timeZone, now) };
}
