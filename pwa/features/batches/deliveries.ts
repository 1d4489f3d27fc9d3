import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { matchKeyOf } from '#shared-types/values/invisible-characters.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';

/** The batches that were added from one supplier on one day. The id of any of them stands for it. */
export interface Delivery {
  label: string;
  batchIds: string[];
}

const RECENT_DAYS = 20;

/** Those of the last days that had any, newest first, as `entries` are. */
export function recentDeliveries(entries: readonly BatchEntry[], timeZone: string): Delivery[] {
  const days = new Set<string>();
  const recent: { day: string; id: string; sellerName: string }[] = [];
  let last = { createdAt: '', day: '' };
  for (const { batch } of entries) {
    const { id, createdAt, sellerName } = batch;
    if (createdAt !== last.createdAt) last = { createdAt, day: dateIn(timeZone, createdAt) };
    if (days.add(last.day).size > RECENT_DAYS) break;
    recent.push({ day: last.day, id, sellerName });
  }
  const groups = groupBy(recent, ({ day, sellerName }) => day + matchKeyOf(sellerName));
  return [...groups.values()].map((group) => {
    const { day = '', sellerName = '' } = group[0] ?? {};
    return {
      label: `${formatDate(day)}${sellerName && ` · ${sellerName}`} (${group.length})`,
      batchIds: group.map(({ id }) => id),
    };
  });
}
