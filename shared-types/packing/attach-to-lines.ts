import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { mustGetOrder } from '../orders/find-order.ts';
import { rowId } from '../values/fields.ts';
import { splitAllocation, type Allocation } from './allocation.ts';
import type { OrderProgress } from './order-progress.ts';
import { readParcel } from './parcel.ts';

/** Gives each allocation that has no line the lines that it counts for. Only the server runs it. */
export const attachAllocationsToLines = defineCommand({
  name: 'orders.attachToLines',
  title: 'Attach batches to store lines',
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    const { allocations, progress } = await readParcel(tx, await mustGetOrder(tx, id));
    for (const loose of allocations) if (loose.lineId === null) attach(tx, loose, sharesOf(loose, progress));
  },
});

export type Share = Pick<Allocation, 'lineId' | 'quantity'>;

/** The lines that an allocation with no line of its own counts for. */
export function sharesOf({ id }: Allocation, { lines }: OrderProgress): Share[] {
  return lines.flatMap(({ line, parts }) =>
    parts.filter((part) => part.id === id).map(({ quantity }) => ({ lineId: line.id, quantity })),
  );
}

/** Puts it on those lines. The first keeps its id, and each takes over its part of the stock that was taken. */
export function attach(tx: CommandTransaction, loose: Allocation, shares: Share[]): void {
  let rest = loose;
  for (const [index, { lineId, quantity }] of shares.entries()) {
    let share: Allocation;
    [share, rest] = splitAllocation(rest, quantity);
    tx.put('allocations', { ...share, lineId, id: index === 0 ? loose.id : tx.nextId() });
  }
}
