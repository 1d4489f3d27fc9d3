import type { Knex } from 'knex';
import { addDays, dateIn, DAY_MS, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { executeWithFiles } from '../data/execute.ts';
import type { Writer } from '../data/writer.ts';
import type { PreparedFile } from '../files/prepare-file.ts';
import { SHOP } from './catalogue.ts';

const AUTHOR = { deviceId: null, name: 'Sample data' };

type Work = (writer: Writer) => Promise<unknown>;

/** Gathers work for past days, then does it in order with the clock set back, so that history reads true. */
export class Timeline {
  readonly #now: Date;
  readonly #days = new Map<number, { works: Work[]; files: PreparedFile[] }>();

  constructor(now: Date) {
    this.#now = now;
  }

  momentOf(daysAgo: number): Date {
    return new Date(this.#now.getTime() - daysAgo * DAY_MS);
  }

  dateOf(daysAgo: number): CalendarDate {
    return addDays(dateIn(SHOP.timeZone, this.#now), -daysAgo);
  }

  add(daysAgo: number, work: Work, file?: PreparedFile): void {
    const day = this.#days.get(daysAgo) ?? { works: [], files: [] };
    day.works.push(work);
    if (file) day.files.push(file);
    this.#days.set(daysAgo, day);
  }

  /** One commit for each day. */
  async play(db: Knex): Promise<void> {
    for (const [daysAgo, { works, files }] of [...this.#days].sort(([a], [b]) => b - a)) {
      const doAll: Work = async (writer) => {
        for (const work of works) await work(writer);
      };
      await executeWithFiles({ db, clock: () => this.momentOf(daysAgo) }, AUTHOR, files, doAll);
    }
  }
}
