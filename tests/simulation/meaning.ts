import { expect } from 'vitest';
import { TABLE_NAMES, type Row, type TableName } from '#shared-types/commands/tables.ts';
import { isReplacement, keptOf } from '#shared-types/packing/allocation.ts';
import type { RowHistory } from '#sync-server/data/history.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { allRows, sum, type Server } from './checks.ts';
import { NEVER_ORDERED } from './generators.ts';
import type { History } from './history.ts';

/* Copies can agree on the wrong thing. These check what the rows mean, and none of them reads a stamp. */

/** No batch is approved unless one approval had seen every rejection and hold. */
export async function checkApprovals(server: Server, history: History) {
  const seenBy = new Map(history.actions.map(({ id, seen }) => [id, seen]));
  const edits = (await history.applied()).filter(
    ({ name, input }) => /^batches\.(edit|sendSamples)$/.test(name) && input.changes?.status,
  );
  for (const batch of await allRows(server, 'batches')) {
    const own = edits.filter(({ input }) => input.id === batch.id);
    const holds = own.filter(({ input }) => input.changes?.status !== 'approved');
    if (batch.status !== 'approved' || holds.length === 0) continue;
    const isInformed = own.some(
      (edit) => !holds.includes(edit) && holds.every(({ id }) => seenBy.get(edit.id)?.has(id)),
    );
    expect(isInformed, 'an approval had seen every rejection and hold').toBe(true);
  }
}

/** No batch is green unless a pass had seen every failure of its test, and an approved one that failed has an item. */
export async function checkFailedTests(server: Server, history: History) {
  const seenBy = new Map(history.actions.map(({ id, seen }) => [id, seen]));
  const edits = (await history.applied()).filter(
    ({ name, input }) => name === 'batches.edit' && input.changes?.purity,
  );
  const reports = await allRows(server, 'labReports');
  const withdrawals = (await history.applied()).filter(({ name }) => name === 'labReports.withdraw');
  const items = await allRows(server, 'attentionItems');
  const api = await signedInClient(server.url);
  for (const { id: batchId, status, verdict } of (await api.get('/api/batches')).body) {
    const own = edits.filter(({ input }) => input.id === batchId);
    const failures = own.filter(({ input }) => !input.changes?.purity?.pass);
    const ownReports = reports.filter((report) => report.batchId === batchId);
    const isCorrected = [
      ...own,
      ...withdrawals.filter(({ input }) => ownReports.some(({ id }) => id === input.id)),
    ].some((edit) => !failures.includes(edit) && failures.every(({ id }) => seenBy.get(edit.id)?.has(id)));
    if (verdict === 'verified')
      expect(failures.length === 0 || isCorrected, 'a pass had seen every failure').toBe(true);
    const rings = items.some(
      ({ subjectId, kind, facts }) => subjectId === batchId && kind === 'failed-test' && facts !== null,
    );
    if (verdict === 'failed_test')
      expect(rings, 'an approved batch that failed has an item').toBe(status === 'approved');
  }
}

/** Every report that was added is there, no pass is outside its limit, and a batch shows the newest result of each test. */
export async function checkLabReports(server: Server, history: History) {
  const reports = await allRows(server, 'labReports');
  const added = (await history.applied()).filter(({ name }) => name === 'labReports.add');
  expect(
    reports.map(({ id }) => id),
    'lab reports',
  ).toEqual(expect.arrayContaining(added.map(({ input }) => input.id)));
  for (const { purity, limits } of reports.filter((report) => report.purity.pass))
    expect(Number.parseFloat(purity.result), 'a pass is within its limit').toBeGreaterThanOrEqual(
      limits.purity!.bound,
    );
  for (const batch of await allRows(server, 'batches')) {
    for (const test of ['purity', 'netContent'] as const) {
      const tested = reports.filter(
        (each) => each.batchId === batch.id && !each.withdrawnAt && each[test].result,
      );
      const last = tested
        .map((each) => each.labResultsDate ?? '')
        .sort()
        .at(-1);
      const newest = tested.filter((each) => (each.labResultsDate ?? '') === last).map((each) => each[test]);
      expect(batch[test].pass, 'a pass rests on the newest reports').toBe(
        newest.length > 0 && newest.every(({ pass }) => pass),
      );
    }
  }
}

/** Vials that a device recorded stay on the order until someone who had seen them takes them out. */
export async function checkVialsStay(server: Server, history: History) {
  const orderIds = new Map((await history.applied()).map(({ id, input }) => [id, input.id]));
  const orders = new Map((await allRows(server, 'orders')).map((order) => [order.id, order]));
  const survivorOf = (id: string): string =>
    orders.get(id)?.mergedInto ? survivorOf(orders.get(id)!.mergedInto!) : id;
  const placeOf = ({ orderId, batchId }: { orderId: string; batchId: string }) =>
    survivorOf(orderId) + batchId;
  const changes = history.actions.flatMap(({ id, seen, vials }) => {
    const orderId = orderIds.get(id);
    return orderId
      ? [...vials].map(([batchId, added]) => ({ id, seen, added, place: placeOf({ orderId, batchId }) }))
      : [];
  });
  const allocations = await server.rows('allocations');

  for (const packing of changes.filter(({ added }) => added > 0)) {
    const here = changes.filter(({ place }) => place === packing.place);
    if (here.some(({ added, seen }) => added < 0 && seen.has(packing.id))) continue;
    const held = sum(
      allocations.filter((each) => placeOf(each) === packing.place).map(({ quantity }) => quantity),
    );
    expect(held, 'vials that nobody who had seen them took out').toBeGreaterThanOrEqual(packing.added);
  }
}

/** A store order that holds more, or other, than was ordered has an item, open or handled. */
export async function checkWrongParcelsRing(server: Server) {
  const [items, allocations, batches] = [
    await allRows(server, 'attentionItems'),
    await server.rows('allocations'),
    await allRows(server, 'batches'),
  ];
  // A link makes a line at most three vials for each one ordered, and may then have been corrected.
  const [link] = await server.rows('productLinks');
  const mostVialsEach = link ? 3 : 1;
  for (const { id, store } of await server.rows('orders')) {
    const packed = allocations.filter(
      (each) => each.orderId === id && !isReplacement(each) && keptOf(each) > 0,
    );
    if (!store || packed.every(({ isHistoric }) => isHistoric)) continue;
    const hasMore =
      sum(packed.map(keptOf)) > sum(store.lines.map(({ quantity }) => quantity * mostVialsEach));
    const hasOther = packed.some(
      ({ batchId }) => batches.find((batch) => batch.id === batchId)?.peptideId === NEVER_ORDERED.id,
    );
    const rings = items.some(
      ({ subjectId, facts, kind }) =>
        subjectId === id && facts !== null && /product|changed|twice/.test(kind),
    );
    expect(rings || !(hasMore || hasOther), 'a wrong parcel has an item').toBe(true);
  }
}

/** Work that crossed nothing, and was not warned of, raises no item about a clash. Returns how much such work there was. */
export async function checkCalmWorkIsQuiet(server: Server, history: History) {
  const order = await history.settledIds();
  const kinds = new Map((await allRows(server, 'attentionItems')).map(({ id, kind }) => [id, kind]));
  const receipts = new Map<string, RowHistory[]>(
    (await server.services.db('receipts')).map(({ id, changes }) => [id, changes]),
  );
  const calm = history.actions.filter(
    ({ id, seen, wasWarned }) => !wasWarned && [...seen, id].every((each, index) => each === order[index]),
  );
  for (const { id } of calm) {
    const raised = receipts
      .get(id)!
      .filter(
        (change) =>
          (change.table === 'orders' && change.from?.clash === null) ||
          (change.table === 'attentionItems' &&
            !change.from &&
            /conflict|recount|^restored|deleted|refused|oversold|unfit/.test(kinds.get(change.id)!)),
      );
    expect(raised, 'items raised by work that crossed nothing').toEqual([]);
  }
  return calm.length;
}

/** Every row that a restore must give back. Files, and the reports of what was missing, differ by their nature. */
export async function restorableRows(server: Server) {
  const rows: Partial<Record<TableName, Row[]>> = {};
  for (const table of TABLE_NAMES.filter((name) => name !== 'storedFiles'))
    rows[table] = (await allRows(server, table)).filter(
      (row) => !('kind' in row && row.kind === 'not-restored'),
    );
  return rows;
}
