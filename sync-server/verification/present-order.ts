import { findLive } from '#shared-types/commands/store.ts';
import { FREE_WATER_NAME } from '#shared-types/orders/allocation.ts';
import { freeWaterLineIdOf } from '#shared-types/orders/order-progress.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { databaseSource } from '../store/rows.ts';
import { judgeCode } from './find-batch.ts';
import { presentPublicBatch } from './present-batch.ts';
import type { Visit } from './visit.ts';

/** The allow-list for an order: one result for each batch packed, in the order of the store's lines. */
export async function presentOrder(
  visit: Visit,
  order: Order,
  { isProven }: { isProven: boolean },
): Promise<VerificationResult[]> {
  const source = databaseSource(visit.db);
  const lines = [
    ...(order.store?.lines ?? []),
    { id: freeWaterLineIdOf(order.store ?? { lines: [] }), name: FREE_WATER_NAME },
  ];
  const placeOf = (lineId: number | null): number => lines.findIndex(({ id }) => id === lineId);
  const allocations = (await findLive(source, 'allocations', 'orderId', order.id)).sort(
    (a, b) =>
      placeOf(a.lineId) - placeOf(b.lineId) ||
      a.createdAt.localeCompare(b.createdAt) ||
      a.id.localeCompare(b.id),
  );

  const results: VerificationResult[] = [];
  for (const { id, batchId, lineId, quantity } of allocations) {
    const batch = await source.get('batches', batchId);
    const judged = batch && (await judgeCode(visit, batch.batchCode, batch));
    if (!judged) continue;
    results.push({
      id,
      source: order.store ? 'woocommerce' : 'coa',
      orderNumber: order.orderNumber,
      orderDate: order.orderDate,
      productName: lines[placeOf(lineId)]?.name || productName(judged.peptide),
      quantity,
      customerFirstName: (isProven && firstNameOf(order)) || null,
      notes: (isProven && order.notes) || null,
      batch: presentPublicBatch(judged),
    });
  }
  return results;
}

function firstNameOf({ store, customerName }: Order): string | undefined {
  return store?.billing.firstName || customerName.split(/\s/)[0];
}
