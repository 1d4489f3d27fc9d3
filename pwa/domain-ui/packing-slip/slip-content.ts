import { Refusal } from '#shared-types/commands/refusal.ts';
import { isLive, type RowSource } from '#shared-types/commands/row-source.ts';
import { findLive, notFound } from '#shared-types/commands/store.ts';
import type { Allocation } from '#shared-types/orders/allocation.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { titleOf, vialsOf } from '#shared-types/orders/line-text.ts';
import { freeWaterLineIdOf } from '#shared-types/orders/order-progress.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { readSettings } from '#shared-types/settings/settings.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';

export interface SlipRow {
  /** Empty on the further batches of a store line that was split. */
  item: string;
  /** How many vials the store's line asked for. */
  ordered?: number;
  packed?: { batchCode: string; expiryDate: CalendarDate; quantity: number };
}

export interface SlipContent {
  shopName: string;
  supportEmail: string;
  order: Order;
  rows: SlipRow[];
}

/** The store's lines in their order, each with its batches, and then whatever was packed for no line. */
export async function readSlipContent(source: RowSource, orderId: string): Promise<SlipContent> {
  const order = await followOrder(source, orderId);
  if (!order || !isLive(order)) throw new Refusal('not_found', notFound('orders'));
  const allocations = await findLive(source, 'allocations', 'orderId', order.id);
  const lines = order.store?.lines ?? [];

  const rows: SlipRow[] = [];
  for (const line of lines) {
    const ofLine = allocations.filter(({ lineId }) => lineId === line.id);
    const [first, ...more] = await packedRows(source, ofLine);
    rows.push(
      { ...first, item: titleOf(line), ordered: vialsOf(line) },
      ...more.map((row) => ({ ...row, item: '' })),
    );
  }
  const others = allocations.filter(({ lineId }) => !lines.some(({ id }) => id === lineId));
  rows.push(...(await packedRows(source, others, freeWaterLineIdOf({ lines }))));

  const { shopName, supportEmail } = await readSettings(source);
  return { shopName, supportEmail, order, rows };
}

async function packedRows(
  source: RowSource,
  allocations: Allocation[],
  freeLineId?: number,
): Promise<SlipRow[]> {
  const rows: Required<Omit<SlipRow, 'ordered'>>[] = [];
  for (const { batchId, lineId, quantity } of allocations) {
    const batch = await source.get('batches', batchId);
    const peptide = batch && (await source.get('peptides', batch.peptideId));
    if (!batch || !peptide)
      throw new Error("This order's batches have not reached this device yet. Try again once it has synced.");
    rows.push({
      item: productName(peptide) + (lineId === freeLineId ? ' (free)' : ''),
      packed: { batchCode: batch.batchCode, expiryDate: batch.expiryDate, quantity },
    });
  }
  return rows.sort(
    (a, b) => a.item.localeCompare(b.item) || a.packed.batchCode.localeCompare(b.packed.batchCode),
  );
}
