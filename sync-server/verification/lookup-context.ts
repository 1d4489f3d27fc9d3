import type { Knex } from 'knex';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import type { Settings } from '#shared-types/settings/settings.ts';
import { dateIn, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import type { Services } from '../services.ts';
import { readRowsOfCode } from './code-rows.ts';

/** The settings and rows that one customer request is answered from. Nothing is cached beyond the request. */
export interface LookupContext {
  db: Knex;
  settings: Settings;
  /** In the shop's time zone. */
  today: CalendarDate;
  isIncomplete: boolean;
  rowsOfCode(code: string): Promise<RowSource>;
}

/** The rows of `likelyCode` come with the settings, so that a scanned vial takes one query in all. */
export async function readLookupContext({ db, clock }: Services, likelyCode = ''): Promise<LookupContext> {
  const firstCode = isStorable(likelyCode) ? likelyCode : '';
  const { rows: firstRows, isIncomplete } = await readRowsOfCode(db, firstCode);
  const settings = await readSettings(firstRows);
  return {
    db,
    settings,
    today: dateIn(settings.timeZone, clock()),
    isIncomplete,
    rowsOfCode: async (code) => (code === firstCode ? firstRows : (await readRowsOfCode(db, code)).rows),
  };
}
