import { expect, test } from 'vitest';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { newId } from '../values/random.ts';
import { Overlay } from './overlay.ts';
import { plan } from './plan.ts';
import { readAhead } from './read-ahead.ts';
import { COMMANDS } from './registry.ts';

const queued = (name: string, input: unknown) => ({ id: newId(), name, at: `${TODAY}T09:00:00.000Z`, input });

test('the reads of 200 orders, and of a few bad commands, are foreseen in a handful of bulk reads', async () => {
  const stored = new Overlay({ get: async () => undefined, findBy: async () => [] });
  const peptide = aPeptide();
  const batch = aBatch(peptide, { inventoryItemId: newId() });
  for (const envelope of [queued('peptides.create', peptide), queued('batches.create', batch)]) {
    for (const change of (await plan(stored, COMMANDS.get(envelope.name)!, envelope, 'sync')).changes)
      stored.put(change);
  }
  const [foreseen, read] = [[] as string[][], new Set<string>()];
  const source = {
    prefetch: async (table: string, field: string, values: string[]) =>
      foreseen.push(values.map((value) => `${table} ${field} ${value}`)),
    get: ((table, id) => (read.add(`${table} id ${id}`), stored.get(table, id))) as Overlay['get'],
    findBy: ((table, field, value) => (
      read.add(`${table} ${field} ${value}`),
      stored.findBy(table, field, value)
    )) as Overlay['findBy'],
  };
  const orders = Array.from({ length: 200 }, () => queued('orders.record', anOrder([batch])));

  await readAhead(source, [null, queued('orders.record', {}), queued('unknown', {}), ...orders]);
  read.clear();
  for (const order of orders) await plan(source, COMMANDS.get(order.name)!, order, 'sync');

  expect(foreseen.length).toBeLessThan(12);
  expect(new Set(foreseen.flat())).toEqual(read);
});
