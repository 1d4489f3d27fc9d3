import { TRASH } from '#shared-types/store/store-order.ts';
import { FIRST_PAGE, idsIn, orderPages } from '../client/order-pages.ts';
import { IS_NOT_TRASHED, STORE_ID, storeOrders } from '../orders/order-rows.ts';
import { writePollState, type PollState } from './poll-state.ts';
import { fetchEach, saveOrders, type Run } from './save-orders.ts';

const HOUR_MS = 3_600_000;
/** `modified_after` excludes its own second, and is read an hour late on the night that the store's clocks go forward. */
const OVERLAP_MS = 2 * HOUR_MS;
/** A first import starts with these, so that packing need not wait for years of history. */
const RECENT_MS = 14 * 24 * HOUR_MS;
/** A long sweep stops this often to let new orders through. */
const PAGES_PER_RUN = 10;
const QUICK_SWEEP_PAGES = 5;
const REST_PER_PAGE_MS = 5 * 60_000;

/** Fetches what the store has flagged as changed. The cursor moves only once all of that is saved. */
export async function fetchChanges(run: Run): Promise<void> {
  const { services, client, state } = run;
  const since = state.cursor === null ? services.clock().getTime() - RECENT_MS : state.cursor - OVERLAP_MS;
  // With a Z, the store would shift this by its own offset from UTC.
  const changed = { modified_after: new Date(since).toISOString().slice(0, 19), dates_are_gmt: 'true' };
  let startedAt: number | undefined;
  // `status=any` leaves out trashed orders, so they take a query of their own.
  for (const filter of [changed, { ...changed, status: TRASH }]) {
    for await (const page of orderPages(client, filter)) {
      startedAt ??= page.storeTime;
      await saveOrders(run, page.rows);
      await fetchEach(run, page.slippedIds);
    }
  }
  state.cursor = startedAt ?? state.cursor;
}

/** Reads on through every order, for the edits and deletions that the store does not flag. */
export async function continueSweep(run: Run): Promise<void> {
  const { services, client, state } = run;
  if (!state.sweep) state.unreadableOrders = [];
  const from = (state.sweep ??= FIRST_PAGE);
  let awaited = (await storeOrders(services.db)
    .whereRaw(`${IS_NOT_TRASHED} and ${STORE_ID} > ?`, [from.highestId])
    .select(services.db.raw(`${STORE_ID} as id`))) as { id: number }[];

  for await (const page of orderPages(client, {}, from)) {
    await saveOrders(run, page.rows, { isSweep: true });
    // Absence from the list proves nothing: an order whose status belongs to a disabled plugin is absent too.
    const listed = new Set(idsIn(page));
    const isPassed = (id: number): boolean => page.isLast || id <= page.next.highestId;
    const absent = awaited.map(({ id }) => id).filter((id) => isPassed(id) && !listed.has(id));
    await fetchEach(run, new Set([...page.slippedIds, ...absent]));
    awaited = awaited.filter(({ id }) => !isPassed(id));

    state.sweep = page.isLast ? null : page.next;
    if (page.isLast) state.lastSweep = { endedAt: services.clock().getTime(), pages: page.next.page - 1 };
    await writePollState(services.db, state);
    if (page.next.page - from.page >= PAGES_PER_RUN) return;
  }
}

/** Hourly for a small store, and down to daily for a large one. */
export function isSweepDue({ sweep, lastSweep }: PollState, now: Date): boolean {
  if (sweep || !lastSweep) return true;
  const rest = Math.min(Math.max(lastSweep.pages * REST_PER_PAGE_MS, HOUR_MS), 24 * HOUR_MS);
  return now.getTime() >= lastSweep.endedAt + rest;
}

export function isSweepQuick({ lastSweep }: PollState): boolean {
  return lastSweep !== null && lastSweep.pages <= QUICK_SWEEP_PAGES;
}
