import type { Knex } from 'knex';
import { isDueForPacking } from '#shared-types/packing/packing-status.ts';
import { RECENT_DAYS } from '#shared-types/sync/protocol.ts';
import { addDays, type CalendarDate } from '#shared-types/values/calendar-date.ts';

/** By UTC, so that a pull with nothing new need not read the shop's time zone. */
export function firstRecentDay(now: string): CalendarDate {
  return addDays(now.slice(0, 10), -RECENT_DAYS);
}

/** Steps through the index from one status to the next, where `distinct` would read every order. */
const STATUSES = `
  with recursive statuses as (
    select min(store->>'status') as status from orders where store is not null
    union all
    select (select min(store->>'status') from orders where store is not null and store->>'status' > status)
    from statuses where status is not null
  ) select status from statuses where status is not null`;

/** `offset 0` keeps each lookup on its index, whatever the table's statistics say. */
const ORDERS = `
  with recursive kept(id, "mergedInto") as (
    (
      select id, "mergedInto" from orders where "orderDate" >= :since
      union all
      select found.* from unnest(cast(:due as text[])) as due,
        lateral (select id, "mergedInto" from orders where store is not null and store->>'status' = due offset 0) as found
      union all
      select found.* from allocations, lateral (select id, "mergedInto" from orders where id = "orderId" offset 0) as found
      where "packedOn" >= :since
    )
    union
    select found.* from kept, lateral (select id, "mergedInto" from orders where id = kept."mergedInto" offset 0) as found
  ) select id from kept`;

/**
 * The orders that a packer's tablet holds: those due for packing, those placed or packed since that day, and those
 * that any of them was merged into.
 */
export async function ordersForPackers(
  db: Knex,
  since: CalendarDate,
  completedStatuses: string[],
): Promise<Set<string>> {
  const { rows: statuses } = await db.raw<{ rows: { status: string }[] }>(STATUSES);
  const due = statuses
    .map(({ status }) => status)
    .filter((status) => isDueForPacking(status, completedStatuses));
  const { rows } = await db.raw<{ rows: { id: string }[] }>(ORDERS, { since, due });
  return new Set(rows.map(({ id }) => id));
}
